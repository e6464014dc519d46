package level

import (
	"strconv"
	"strings"
)

// Properties are Tiled's custom properties, or LDtk's fields. A value is a bool, a float64, a string, a []any or a
// map[string]any. Colours and files are strings, and a reference to a Tiled object is its ID as a number.
type Properties map[string]any

// Number returns a property that is a number or spells one, or else fallback.
func (p Properties) Number(name string, fallback float64) float64 {
	if number, ok := asNumber(p[name]); ok {
		return number
	}
	return fallback
}

// Bool reports whether a property is true or spells true.
func (p Properties) Bool(name string) bool {
	on, _ := asBool(p[name])
	return on
}

// Text returns a property that is a string, or else "".
func (p Properties) Text(name string) string {
	text, _ := p[name].(string)
	return text
}

// asNumber also takes a string, which is the type of every property in old maps, and the int of a Go literal.
func asNumber(value any) (float64, bool) {
	switch v := value.(type) {
	case float64:
		return v, true
	case int:
		return float64(v), true
	case string:
		number, err := strconv.ParseFloat(strings.TrimSpace(v), 64)
		return number, err == nil
	}
	return 0, false
}

func asBool(value any) (on, ok bool) {
	switch v := value.(type) {
	case bool:
		return v, true
	case string:
		on, err := strconv.ParseBool(strings.TrimSpace(v))
		return on, err == nil
	}
	number, ok := asNumber(value)
	return number == 1, ok && (number == 0 || number == 1)
}
