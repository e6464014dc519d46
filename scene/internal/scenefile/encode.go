package scenefile

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// encoder writes plain JSON. The document and its crowd get a line for each key and listed entry.
type encoder struct {
	keyCache
	text []byte
}

func encodeDocument(doc *document) []byte {
	e := encoder{keyCache: keyCache{}}
	e.entry(reflect.ValueOf(doc).Elem(), "\n")
	return append(e.text, '\n')
}

func (e *encoder) write(text string) { e.text = append(e.text, text...) }

// value starts lines with margin, or if that is empty stays on one.
func (e *encoder) value(v reflect.Value, margin string) {
	switch x := v.Interface().(type) {
	case geom.Vec:
		e.value(reflect.ValueOf([2]float64{x.X, x.Y}), "")
	case geom.AABB:
		e.value(reflect.ValueOf([2]geom.Vec{x.Min, x.Max}), "")
	case physics.Optional:
		e.value(reflect.ValueOf(x.Or(0)), "")
	case bodyRef:
		if x.name != "" {
			e.value(reflect.ValueOf(x.name), "")
		} else {
			e.write(strconv.Itoa(x.ordinal - 1))
		}
	case area:
		switch {
		case x.text == "":
			e.value(reflect.ValueOf(x.points), "")
		case x.text[0] == '{' && json.Valid([]byte(x.text)):
			e.write(x.text)
		default:
			e.value(reflect.ValueOf(x.text), "")
		}
	case quantity:
		if x.drawn != nil {
			e.value(reflect.ValueOf(x.drawn), "")
		} else {
			e.value(reflect.ValueOf(x.fixed), "")
		}
	case crowdEntry:
		e.entry(v, margin)
	default:
		e.byKind(v, margin)
	}
}

func (e *encoder) byKind(v reflect.Value, margin string) {
	switch v.Kind() {
	case reflect.Pointer:
		e.value(v.Elem(), margin)
	case reflect.Struct:
		e.entry(v, "")
	case reflect.Slice, reflect.Array:
		e.write("[")
		for i := range v.Len() {
			e.separate(i == 0, margin)
			e.value(v.Index(i), "")
		}
		if v.Len() > 0 {
			e.write(margin)
		}
		e.write("]")
	case reflect.Uint8:
		e.write(strconv.Quote(v.Interface().(choice).words()[v.Uint()]))
	default:
		literal, _ := json.Marshal(v.Interface()) // It fails only on NaN or infinity, which no world holds.
		e.text = append(e.text, literal...)
	}
}

func (e *encoder) separate(first bool, margin string) {
	if !first {
		e.write(",")
	}
	if margin != "" {
		e.write(margin + "  ")
	} else if !first {
		e.write(" ")
	}
}

func (e *encoder) entry(v reflect.Value, margin string) {
	keys, first, inner := e.keys(v.Type()), true, ""
	if margin != "" {
		inner = margin + "  "
	}
	entryType := typeOf(v, keys)
	e.write("{")
	for i := range keys {
		k := &keys[i]
		field := v.FieldByIndex(k.index)
		if !k.isFor(entryType) || k.need != "*" && k.name != "version" && identical(field, k.byDefault) {
			continue
		}
		e.separate(first, margin)
		e.write(`"` + k.name + `": `)
		e.value(field, inner)
		first = false
	}
	e.write(margin + "}")
}

// identical compares a value with a default. It tells 0 from -0, as the world's hash does.
func identical(v, byDefault reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float64:
		return math.Float64bits(v.Float()) == math.Float64bits(byDefault.Float())
	case reflect.Slice, reflect.Pointer:
		return v.IsNil()
	case reflect.Struct:
		for i := range v.NumField() {
			if !identical(v.Field(i), byDefault.Field(i)) {
				return false
			}
		}
		return true
	default:
		return v.Equal(byDefault)
	}
}
