package golden

import (
	"math"
	"math/bits"
	"reflect"
	"strconv"
	"testing"
)

// digest folds in values bit for bit, whatever the size of an int.
type digest uint64

func digestOf[T any](value T) string {
	var d digest
	d.add(reflect.ValueOf(value))
	return d.String()
}

func (d digest) String() string {
	text := strconv.FormatUint(uint64(d), 16)
	return "0000000000000000"[len(text):] + text
}

// word is one to one in both the digest and x, so a single wrong word always shows.
func (d *digest) word(x uint64) {
	*d = digest(bits.RotateLeft64((uint64(*d)^x)*0x9e3779b97f4a7c15, 29) + 1)
}

func (d *digest) add(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanFloat():
		if math.IsNaN(v.Float()) {
			panic("a result is NaN, whose bits differ between platforms")
		}
		d.word(math.Float64bits(v.Float()))
	case v.CanInt():
		d.word(uint64(v.Int()))
	case v.CanUint():
		d.word(v.Uint())
	case kind == reflect.Bool && v.Bool():
		d.word(1)
	case kind == reflect.Bool:
		d.word(0)
	case kind == reflect.Slice || kind == reflect.Array:
		d.word(uint64(v.Len()))
		for i := range v.Len() {
			d.add(v.Index(i))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.add(v.Field(i))
		}
	default:
		panic("no digest for a " + v.Type().String())
	}
}

func TestDigestSeesEveryBit(t *testing.T) {
	type sample struct {
		x     float64
		on    bool
		lists [2][]int
	}
	seen := map[string]sample{}
	for _, s := range []sample{
		{}, {x: math.Copysign(0, -1)}, {x: 1}, {x: math.Nextafter(1, 2)}, {on: true},
		{lists: [2][]int{{0}, nil}}, {lists: [2][]int{nil, {0}}}, {lists: [2][]int{{1, 2}}}, {lists: [2][]int{{2, 1}}},
	} {
		if other, ok := seen[digestOf(s)]; ok {
			t.Errorf("%v and %v have one digest", s, other)
		}
		seen[digestOf(s)] = s
	}
}
