package scenefile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// The structs in format*.go are the one definition of a scene file. The reader, the writer, the
// JSON Schema and the reference page all follow their tags:
//
//	key      the key's name
//	doc      its meaning
//	default  its value when it is left out, if that is not the zero value
//	range    the numbers that it takes, or that its elements do: "0..1", "0..", or "+" for above zero
//	for      the types of entry that have it, in a struct with a "type" key
//	need     "*" if it must be given, or "one" if exactly one of the keys so marked must be
type key struct {
	name, doc string
	index     []int
	typ       reflect.Type
	byDefault reflect.Value
	numbers   numberRange
	types     []string
	need      string
}

func (k *key) isFor(entryType string) bool {
	return len(k.types) == 0 || slices.Contains(k.types, entryType)
}

// numberRange is the text of a range tag. The empty range is any number.
type numberRange string

func (s numberRange) ends() (low, high string) {
	low, high, _ = strings.Cut(string(s), "..")
	return low, high
}

func (s numberRange) holds(x float64) bool {
	if s == "+" {
		return x > 0
	}
	low, high := s.ends()
	return (low == "" || x >= constant(low)) && (high == "" || x <= constant(high))
}

func (s numberRange) String() string {
	switch low, high := s.ends(); {
	case s == "+":
		return "above 0"
	case high == "":
		return low + " or more"
	default:
		return low + " to " + high
	}
}

// constant reads a number in a tag. Those are checked by the test that writes the schema.
func constant(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64)
	return x
}

// choice is a value that is written as one of a few words. A string holds the word, and a number its index.
type choice interface{ words() []string }

// keyCache remembers the keys of each struct.
type keyCache map[reflect.Type][]key

func (d keyCache) keys(t reflect.Type) []key {
	if keys, known := d[t]; known {
		return keys
	}
	var keys []key
	for _, field := range reflect.VisibleFields(t) {
		tag := field.Tag.Get
		if tag("key") == "" {
			continue
		}
		byDefault := reflect.New(field.Type).Elem()
		switch text := tag("default"); {
		case text == "":
		case byDefault.CanFloat():
			byDefault.SetFloat(constant(text))
		case byDefault.CanInt():
			byDefault.SetInt(int64(constant(text)))
		case byDefault.CanUint():
			byDefault.SetUint(uint64(constant(text)))
		default:
			byDefault.SetBool(text == "true")
		}
		keys = append(keys, key{
			tag("key"), tag("doc"), field.Index, field.Type, byDefault, numberRange(tag("range")), strings.Fields(tag("for")), tag("need"),
		})
	}
	d[t] = keys
	return keys
}

func (d keyCache) setDefaults(entry reflect.Value) {
	keys := d.keys(entry.Type())
	for i := range keys {
		entry.FieldByIndex(keys[i].index).Set(keys[i].byDefault)
	}
}

// blank returns an entry with no key given.
func blank[T any](d keyCache) (entry T) {
	d.setDefaults(reflect.ValueOf(&entry).Elem())
	return entry
}

// typeOf returns the value of an entry's "type" key, if it has one.
func typeOf(entry reflect.Value, keys []key) string {
	if keys[0].name != "type" {
		return ""
	}
	return entry.FieldByIndex(keys[0].index).String()
}
