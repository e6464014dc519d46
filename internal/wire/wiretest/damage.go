package wiretest

import (
	"flag"
	"fmt"
	"testing"
)

var everyField = flag.Bool("every-field", false, "damage every field of a snapshot, and not one of each name")

// DamageEachField gives the fields of a snapshot wrong values in turn. try must check what becomes of
// each forgery, and report whether it was accepted.
func (m *Map) DamageEachField(t *testing.T, try func(t *testing.T, snapshot []byte) (accepted bool)) {
	if !m.Whole {
		t.Fatalf("the snapshot parts from its documented format in or after %s", m.Names[len(m.Names)-1])
	}
	for turn, name := range m.Names {
		fields := m.Fields[name]
		if !*everyField {
			fields = fields[turn%len(fields):][:1]
		}
		for _, f := range fields {
			t.Run(fmt.Sprint(name, "@", f.at), func(t *testing.T) { m.damage(t, f, turn, try) })
		}
	}
}

func (m *Map) damage(t *testing.T, f Field, turn int, try func(*testing.T, []byte) bool) {
	var bits uint64
	defer func() {
		if t.Failed() {
			t.Logf("%#x was changed to %#x", f.Get(m.data), bits)
		}
	}()
	for _, bits = range f.Impossible(m.data) {
		if try(t, f.With(m.data, bits)) {
			t.Fatal("an impossible value was accepted")
		}
	}
	doubtful := f.Doubtful(m.data)
	if testing.Short() {
		doubtful = doubtful[turn%len(doubtful):][:1]
	}
	for _, bits = range doubtful {
		if try(t, f.With(m.data, bits)); t.Failed() {
			return
		}
	}
}
