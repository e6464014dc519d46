package scene

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"
)

func readDoc(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func compileSchema(t *testing.T) (validate func(text string) error) {
	schema, err := jsonschema.NewCompiler().Compile("../docs/scene.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		standard, err := hujson.Standardize([]byte(text))
		if err != nil {
			return err
		}
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(string(standard)))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	validate, whole := compileSchema(t), fixture(t, "everything")
	valid := []string{whole, fixture(t, "pendulum"), fixture(t, "sleeper"), fixture(t, "building"), fixture(t, "fluids")}
	for _, example := range regexp.MustCompile("(?s)```jsonc?\n(.*?)```").FindAllStringSubmatch(readDoc(t, "../docs/scene-file.md"), -1) {
		valid = append(valid, example[1])
	}
	for _, text := range valid {
		if _, err := course(text, 0); err != nil || validate(text) != nil {
			t.Errorf("%.40q: the reader says %v, and the schema %v", text, err, validate(text))
		}
	}
	for old, mistake := range map[string]string{
		`"warmup"`: `"warm"`, `"verlet"`: `"leap"`, `"circle": 2`: `"circle": 0`, `"circle": 0.4`: `"circle": 1, "box": [1, 1]`,
		`"bungee": true`: `"axis": [1, 0]`, `"axis": [0, 1],`: ``, `"joint": "glue"`: `"field": "magnet"`, `[0, 63]`: `[64]`,
	} {
		text := strings.Replace(whole, old, mistake, 1)
		if _, err := Load("", strings.NewReader(text)); err == nil || validate(text) == nil {
			t.Errorf("%s: the reader says %v, and the schema %v", mistake, err, validate(text))
		}
	}
}
