package compare

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode"

	"github.com/jostle/jostle/geom"
)

// equal is reflect.DeepEqual, but with numbers compared by their bits, and with no nil slice.
func equal(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case reflect.Struct:
		for i := range a.NumField() {
			if !equal(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		return a.Len() == b.Len() && firstUnequal(a, b) == a.Len()
	case reflect.Interface, reflect.Pointer:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && equal(a.Elem(), b.Elem())
	}
	return a.Equal(b)
}

// firstUnequal returns the length of the lists' common start.
func firstUnequal(a, b reflect.Value) (i int) {
	for i < min(a.Len(), b.Len()) && equal(a.Index(i), b.Index(i)) {
		i++
	}
	return i
}

// fields calls differs for the innermost parts that are not equal. Of a list it takes only the first such item.
func fields(path string, a, b reflect.Value, differs func(path, a, b string)) {
	switch kind := a.Kind(); {
	case equal(a, b):
	case kind == reflect.Struct && !printsWhole(a):
		for i := range a.NumField() {
			inner := path
			if field := a.Type().Field(i); !field.Anonymous {
				inner = join(path, snakeCase(field.Name))
			}
			fields(inner, a.Field(i), b.Field(i), differs)
		}
	case kind == reflect.Slice || kind == reflect.Array:
		if i := firstUnequal(a, b); a.Len() == b.Len() {
			fields(fmt.Sprintf("%s[%d]", path, i), a.Index(i), b.Index(i), differs)
		} else {
			differs(join(path, "count"), fmt.Sprint(a.Len()), fmt.Sprint(b.Len()))
		}
	case kind == reflect.Interface || kind == reflect.Pointer:
		if first, second := typeName(a), typeName(b); first == second {
			fields(path, a.Elem(), b.Elem(), differs)
		} else {
			differs(join(path, "type"), first, second)
		}
	case kind == reflect.String:
		first, second := aroundDifference(a.String(), b.String())
		differs(path, first, second)
	default:
		differs(path, text(a), text(b))
	}
}

func printsWhole(v reflect.Value) bool {
	if v.Type() == reflect.TypeFor[geom.Vec]() {
		return true
	}
	// A struct that only inherits String from a field would hide its others.
	return v.CanInterface() && v.NumField() == 1 && v.Type().Implements(reflect.TypeFor[fmt.Stringer]())
}

func text(v reflect.Value) string {
	if v.Type() == reflect.TypeFor[geom.Vec]() {
		return fmt.Sprintf("(%v, %v)", v.Field(0), v.Field(1))
	}
	return fmt.Sprint(v)
}

// aroundDifference quotes two texts, or of long ones the part where they first differ.
func aroundDifference(a, b string) (string, string) {
	const margin = 40
	at := firstUnequal(reflect.ValueOf(a), reflect.ValueOf(b))
	part := func(text string) string {
		from, to := max(at-margin, 0), min(at+margin, len(text))
		quoted := fmt.Sprintf("%#q", text[from:to])
		if from > 0 {
			quoted = "..." + quoted
		}
		if to < len(text) {
			quoted += "..."
		}
		return quoted
	}
	return part(a), part(b)
}

func typeName(v reflect.Value) string {
	if v.IsNil() {
		return "none"
	}
	return v.Elem().Type().Name()
}

func join(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

// snakeCase spells a field as a scene file would: LinearDrag is linear_drag.
func snakeCase(name string) string {
	var spelt strings.Builder
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) && !unicode.IsUpper(rune(name[i-1])) {
			spelt.WriteByte('_')
		}
		spelt.WriteRune(unicode.ToLower(letter))
	}
	return spelt.String()
}
