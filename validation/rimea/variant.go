package rimea

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/scene"
)

//go:embed rimea-*.json
var files embed.FS

// variant is a scene file, with the edits that a user would make to its text.
type variant struct {
	name  string
	edits [][2]string
}

// file names a scene by what follows "rimea-".
func file(name string) variant { return variant{name: "rimea-" + name + ".json"} }

// replace changes a text wherever it stands.
func (v variant) replace(old, with string) variant {
	return variant{v.name, append(slices.Clone(v.edits), [2]string{old, with})}
}

// set changes a key wherever it has the old value.
func (v variant) set(key string, old, value any) variant {
	return v.replace(fmt.Sprintf("%q: %#v", key, old), fmt.Sprintf("%q: %#v", key, value))
}

func (v variant) load() (scene.Scene, error) {
	content, err := files.ReadFile(v.name)
	if err != nil {
		return scene.Scene{}, err
	}
	text := string(content)
	for _, edit := range v.edits {
		if !strings.Contains(text, edit[0]) {
			return scene.Scene{}, fmt.Errorf("%s lacks %s", v.name, edit[0])
		}
		text = strings.ReplaceAll(text, edit[0], edit[1])
	}
	return scene.Load(v.name, strings.NewReader(text))
}
