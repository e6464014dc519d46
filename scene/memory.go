package scene

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jostle/jostle/physics"
)

// Memory lists the variables that a scene's Go code changes as it runs, so that a checkpoint can hold them. Each entry is a
// name and a pointer, as in Memory{"score": &score}. A variable is stored by its MarshalBinary method if it has one, as a
// [physics.Character] and a rand.PCG do, and otherwise as JSON. What Setup makes and nothing changes needs no entry.
type Memory map[string]any

// variable is an entry of a Memory, encoded.
type variable struct{ name, value string }

type binaryValue interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// encode returns the variables in the order of their names.
func (m Memory) encode() (variables []variable, _ error) {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		value, err := encodeVariable(m[name])
		if err != nil {
			return nil, fmt.Errorf("%q in its Memory: %w", name, err)
		}
		variables = append(variables, variable{name, string(value)})
	}
	return variables, nil
}

func encodeVariable(pointer any) ([]byte, error) {
	if _, err := newLike(pointer); err != nil {
		return nil, err
	}
	if own, ok := pointer.(binaryValue); ok {
		return own.MarshalBinary()
	}
	text, err := json.Marshal(pointer)
	if err != nil || isPlain(reflect.TypeOf(pointer).Elem(), nil) {
		return text, err
	}
	// JSON drops unexported fields without a word, and a run that lacked them would go another way.
	if twin, err := decodeVariable(pointer, text); err != nil || !reflect.DeepEqual(twin.Interface(), pointer) {
		return nil, errors.New("JSON does not hold all of it: export its fields, or give it MarshalBinary and UnmarshalBinary")
	}
	return text, nil
}

// isPlain reports whether JSON is sure to hold every value of a type, which then need not be read back. Reading costs twice
// as much as writing, and a viewer takes a checkpoint at every step. Within lists the types that contain this one.
func isPlain(t reflect.Type, within []reflect.Type) bool {
	switch reflect.New(t).Interface().(type) {
	case *physics.Body, *physics.Shape, *physics.Joint:
		return true
	case json.Marshaler, json.Unmarshaler, encoding.TextMarshaler, encoding.TextUnmarshaler:
		return false
	}
	if slices.Contains(within, t) {
		return false
	}
	switch within = append(within, t); t.Kind() {
	case reflect.Slice, reflect.Array:
		return isPlain(t.Elem(), within)
	case reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() || field.Anonymous || field.Tag != "" || !isPlain(field.Type, within) {
				return false
			}
		}
		return true
	}
	value := reflect.Zero(t)
	return value.CanInt() || value.CanUint() || value.CanFloat() || t.Kind() == reflect.Bool
}

// newLike returns a pointer to a new variable of the type that another points to.
func newLike(pointer any) (reflect.Value, error) {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return v, errors.New("it is not a pointer to a variable")
	}
	return reflect.New(v.Type().Elem()), nil
}

func decodeVariable(like any, data []byte) (reflect.Value, error) {
	fresh, err := newLike(like)
	if err != nil {
		return fresh, err
	}
	if own, ok := fresh.Interface().(binaryValue); ok {
		return fresh, own.UnmarshalBinary(data)
	}
	return fresh, json.Unmarshal(data, fresh.Interface())
}

// stage decodes what encode gave, and returns the function that sets the variables.
func (m Memory) stage(variables []variable) (adopt func(), _ error) {
	if !slices.EqualFunc(slices.Sorted(maps.Keys(m)), variables, func(name string, v variable) bool { return name == v.name }) {
		return nil, errors.New("its code remembers other variables than this scene's does")
	}
	decoded := make([]reflect.Value, len(variables))
	for i, v := range variables {
		var err error
		if decoded[i], err = decodeVariable(m[v.name], []byte(v.value)); err != nil {
			return nil, fmt.Errorf("%q in its Memory: %w", v.name, err)
		}
	}
	return func() {
		for i, v := range variables {
			reflect.ValueOf(m[v.name]).Elem().Set(decoded[i].Elem())
		}
	}, nil
}
