// Package compare finds where two states differ, for the Diff of packages physics, crowd, fluid and scene.
// Numbers are compared by their bits, so 0 differs from -0.
package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

// Line is one field that differs. It converts to a physics.Difference, which describes it.
type Line[Body any] struct {
	Subject string
	Body    Body
	Field   string
	A, B    string
}

// Report gathers differences.
type Report[Body any] struct {
	Lines []Line[Body]
	Limit int // The most things of one kind that Each reports.
}

// Values reports each field in which two values of one subject differ.
func Values[Body, V any](r *Report[Body], subject string, a, b V) {
	var none Body
	r.add(subject, none, reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem())
}

func (r *Report[Body]) add(subject string, body Body, a, b reflect.Value) {
	fields("", a, b, func(field, a, b string) { r.Lines = append(r.Lines, Line[Body]{subject, body, field, a, b}) })
}

// Side is the things of one kind in one of the two states.
type Side[Key, V any] struct {
	Keys iter.Seq[Key]
	Get  func(Key) (V, bool)
}

// Listed makes a Side of keys with their values.
func Listed[Key comparable, V any](all iter.Seq2[Key, V]) Side[Key, V] {
	var keys []Key
	values := map[Key]V{}
	for key, value := range all {
		keys, values[key] = append(keys, key), value
	}
	return Side[Key, V]{slices.Values(keys), func(key Key) (V, bool) {
		value, ok := values[key]
		return value, ok
	}}
}

// Each reports the first things that differ or that only one side has. A key prints as the subject by
// a format such as "particle %v", and a key that is a Body is also the line's.
func Each[Body, Key, V any](r *Report[Body], format string, a, b Side[Key, V]) {
	left := max(r.Limit, 1)
	var first, second V
	firstValue, secondValue := reflect.ValueOf(&first).Elem(), reflect.ValueOf(&second).Elem()
	note := func(key Key, inA, inB bool) {
		body, _ := any(key).(Body)
		if subject := fmt.Sprintf(format, key); inA && inB {
			r.add(subject, body, firstValue, secondValue)
		} else {
			r.Lines = append(r.Lines, Line[Body]{subject, body, "exists", fmt.Sprint(inA), fmt.Sprint(inB)})
		}
		left--
	}
	for key := range a.Keys {
		var inB bool
		first, _ = a.Get(key)
		if second, inB = b.Get(key); !inB || !equal(firstValue, secondValue) {
			note(key, true, inB)
		}
		if left == 0 {
			return
		}
	}
	for key := range b.Keys {
		if _, inA := a.Get(key); !inA {
			note(key, false, true)
		}
		if left == 0 {
			return
		}
	}
}

// Sections reports each section in which two snapshots of a format differ. Nothing in a snapshot escapes it, so it
// is the last resort for what no finer comparison has found. about says what each tag holds.
func Sections[Body any](r *Report[Body], subject string, format wire.Format, a, b []byte, about map[string]string) {
	// The callers have just written both, so they open.
	first, _ := format.Open(a)
	second, _ := format.Open(b)
	inA, inB := maps.Collect(first.All), maps.Collect(second.All)
	either := maps.Clone(inA)
	maps.Copy(either, inB)
	for _, tag := range slices.Sorted(maps.Keys(either)) {
		if x, y := inA[tag], inB[tag]; !bytes.Equal(x, y) {
			at := 0
			for at < min(len(x), len(y)) && x[at] == y[at] {
				at++
			}
			field := fmt.Sprintf("%s (section %s, from byte %d)", cmp.Or(about[tag], "other state"), tag, at)
			r.Lines = append(r.Lines, Line[Body]{Subject: subject, Field: field, A: excerpt(x[at:]), B: excerpt(y[at:])})
		}
	}
}

func excerpt(data []byte) string {
	if len(data) == 0 {
		return "nothing"
	}
	return fmt.Sprintf("%x", data[:min(len(data), 8)])
}
