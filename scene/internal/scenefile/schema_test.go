package scenefile

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

var rewrite = flag.Bool("rewrite", false, "write the schema and the reference tables from the tags of the format")

const (
	schemaPath    = "../../../docs/scene.schema.json"
	referencePath = "../../../docs/scene-file.md"
)

type object = map[string]any

// entryType strips the pointers and slices from a key's type.
func entryType(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t == reflect.TypeFor[quantity]() {
		return reflect.TypeFor[distributionEntry]()
	}
	return t
}

func entryName(t reflect.Type) string { return strings.TrimSuffix(t.Name(), "Entry") }

// entryTypes lists the document and every struct with keys that it leads to.
func entryTypes(d keyCache) []reflect.Type {
	all := []reflect.Type{reflect.TypeFor[document]()}
	for i := 0; i < len(all); i++ {
		for _, k := range d.keys(all[i]) {
			if t := entryType(k.typ); strings.HasSuffix(t.Name(), "Entry") && !slices.Contains(all, t) {
				all = append(all, t)
			}
		}
	}
	return all
}

// describeType returns the schema of a value, and its name in the reference.
func describeType(t reflect.Type, numbers numberRange) (object, string) {
	number := func(kind, name string) (object, string) {
		schema := object{"type": kind}
		if low, high := numbers.ends(); numbers == "+" {
			schema["exclusiveMinimum"] = 0
		} else if numbers != "" {
			if schema["minimum"] = json.Number(low); high != "" {
				schema["maximum"] = json.Number(high)
			}
		}
		if numbers != "" {
			name += ", " + numbers.String()
		}
		return schema, name
	}
	pair := func(of object) object { return object{"type": "array", "items": of, "minItems": 2, "maxItems": 2} }
	point := pair(object{"type": "number"})
	switch x := reflect.Zero(t).Interface().(type) {
	case geom.Vec:
		each, name := number("number", "[x, y]")
		return pair(each), name
	case geom.AABB:
		return pair(point), "two corners"
	case [2]geom.Vec:
		return pair(point), "two points"
	case physics.Optional, float64:
		return number("number", "number")
	case bodyRef:
		return object{"type": []string{"string", "integer"}, "minLength": 1, "minimum": 0}, "name or index"
	case area:
		return object{"type": []string{"string", "array", "object"}, "minLength": 1, "items": point, "minItems": 2}, "area"
	case quantity:
		fixed, name := number("number", "number")
		drawn, link := describeType(entryType(t), "")
		return object{"oneOf": []object{fixed, drawn}}, name + "; or " + link
	case string:
		return object{"type": "string"}, "text"
	case bool:
		return object{"type": "boolean"}, "true or false"
	case choice:
		if t.Kind() != reflect.Pointer {
			return object{"enum": x.words()}, "`" + strings.Join(x.words(), "`, `") + "`"
		}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return describeType(t.Elem(), numbers)
	case reflect.Slice:
		each, name := describeType(t.Elem(), numbers)
		return object{"type": "array", "items": each}, "list of " + name
	case reflect.Struct:
		return object{"$ref": "#/$defs/" + entryName(t)}, fmt.Sprintf("[%s](#%s)", entryName(t), strings.ToLower(entryName(t)))
	case reflect.Uint64:
		if numbers == "" {
			numbers = "0.."
		}
	}
	return number("integer", "whole number")
}

// defaultOf returns a key's default as JSON, if that says more than its description does.
func defaultOf(k key) string {
	if _, isChoice := k.byDefault.Interface().(choice); k.need != "" || k.typ.Kind() == reflect.Pointer || k.byDefault.IsZero() && !isChoice {
		return ""
	}
	e := encoder{keyCache: keyCache{}}
	e.value(k.byDefault, "")
	return string(e.text)
}

// needs returns the keys that a type of entry must have, as a schema.
func needs(keys []key, typ string) object {
	schema := object{}
	if names := keyNames(keys, typ, "*"); names != nil {
		schema["required"] = names
	}
	var choices []object
	for _, name := range keyNames(keys, typ, "one") {
		choices = append(choices, object{"required": []string{name}})
	}
	if choices != nil {
		schema["oneOf"] = choices
	}
	return schema
}

func entrySchema(keys []key) object {
	schema, properties := needs(keys, ""), object{}
	for _, k := range keys {
		property, _ := describeType(k.typ, k.numbers)
		if property["description"] = k.doc; defaultOf(k) != "" {
			property["default"] = json.RawMessage(defaultOf(k))
		}
		properties[k.name] = property
	}
	if keys[0].name == "type" {
		var cases []object
		for _, typ := range keys[0].byDefault.Interface().(choice).words() {
			then := needs(keys, typ)
			then["propertyNames"] = object{"enum": keyNames(keys, typ, "")}
			cases = append(cases, object{"if": object{"properties": object{"type": object{"const": typ}}}, "then": then})
		}
		schema = object{"required": []string{"type"}, "allOf": cases}
	}
	schema["type"], schema["properties"], schema["additionalProperties"] = "object", properties, false
	return schema
}

// schemaText has a line for each property and each case, so that its changes are easy to read.
func schemaText(t *testing.T) string {
	d, definitions := keyCache{}, object{}
	for _, typ := range entryTypes(d) {
		definitions[entryName(typ)] = entrySchema(d.keys(typ))
	}
	text, err := json.MarshalIndent(object{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Jostle scene file",
		"$ref": "#/$defs/document", "$defs": definitions, "allowComments": true, "allowTrailingCommas": true,
	}, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`\n\t{5,}|\n\t{4}([}\]])`).ReplaceAllString(string(text), " $1") + "\n"
}

func referenceTables() string {
	var page strings.Builder
	d := keyCache{}
	for _, typ := range entryTypes(d) {
		fmt.Fprintf(&page, "\n### %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", entryName(typ))
		for _, k := range d.keys(typ) {
			_, value := describeType(k.typ, k.numbers)
			meaning := k.doc
			if len(k.types) > 0 {
				meaning = "*" + strings.Join(k.types, ", ") + ":* " + meaning
			}
			if text := defaultOf(k); text != "" {
				meaning += " By default " + strings.NewReplacer(`"`, "`", "0.016666666666666666", "1/60").Replace(text) + "."
			}
			fmt.Fprintf(&page, "| `%s`%s | %s | %s |\n", k.name, map[string]string{"*": " (required)", "one": " (one of)"}[k.need], value, meaning)
		}
	}
	return page.String()
}

func readDoc(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestTheSchemaAndTheReferenceFollowTheTags(t *testing.T) {
	const marker = "<!-- The rest is written by: go test ./scene/internal/scenefile -run FollowTheTags -rewrite -->\n"
	prose, _, _ := strings.Cut(readDoc(t, referencePath), marker)
	for path, want := range map[string]string{schemaPath: schemaText(t), referencePath: prose + marker + referenceTables()} {
		if *rewrite {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if readDoc(t, path) != want {
			t.Errorf("%s is out of date: run go test ./scene/internal/scenefile -run FollowTheTags -rewrite", path)
		}
	}
	limits := strings.NewReplacer(",", "", "\n", " ").Replace(readDoc(t, "../../../docs/limits.md"))
	_, limits, _ = strings.Cut(limits, "### Files")
	for _, limit := range []int{maxFileBytes >> 20, maxFileDepth, maxFileValues, maxFileBodies, maxFileShapes, maxFilePoints, maxFileTiles, maxFileCells, maxFileFloors, maxFileParticles} {
		if !strings.Contains(limits, fmt.Sprintf(" %d ", limit)) {
			t.Errorf("docs/limits.md does not state the limit of %d", limit)
		}
	}
}
