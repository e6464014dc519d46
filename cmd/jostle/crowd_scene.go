package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

// asUTF8 drops a byte-order mark, and converts from UTF-16 if it says so.
func asUTF8(content []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // The file's reader reports what is wrong.
	return text
}

// isSceneFile tells a scene file from a plan. Both may be JSON objects, but only GeoJSON has a "type" at the top.
func isSceneFile(content []byte) bool {
	text := bytes.TrimSpace(asUTF8(content))
	if !bytes.HasPrefix(text, []byte("{")) && !bytes.HasPrefix(text, []byte("/")) {
		return false
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return bytes.Contains(text, []byte(`"crowd"`)) || !bytes.Contains(text, []byte(`"coordinates"`))
	}
	return root.Find("/type") == nil
}

// sceneStudy loads a scene file, which says for itself all that most flags say of a plan.
func (f *evacuationFlags) sceneStudy(content []byte) (s study.Study, err error) {
	type flag struct {
		name, key string
		given     bool
	}
	flags := []flag{
		{"unit", "area", f.Unit != ""}, {"exit", "exits", f.Exit != nil}, {"cell", "cell_size", f.Cell != nil}, {"time-gap", "time_gap", f.TimeGap != nil},
		{"agents", "agents", f.Agents != nil}, {"spawn", "agents", f.Spawn != nil}, {"positions", "agents", f.Positions != ""},
		{"speed", "agents", f.Speed != nil}, {"speed-deviation", "agents", f.SpeedDeviation != nil}, {"speeds", "agents", f.Speeds != nil},
		{"ages", "agents", f.Ages != nil}, {"radius", "agents", f.Radius != nil}, {"radii", "agents", f.Radii != nil}, {"reaction", "agents", f.Reaction != nil},
	}
	if i := slices.IndexFunc(flags, func(f flag) bool { return f.given }); i >= 0 {
		return s, fmt.Errorf(`--%s is for a floor plan, and %s is a scene file: set it under %q in the file's "crowd"`, flags[i].name, f.Plan, flags[i].key)
	}
	loaded, err := scene.Load(f.Plan, bytes.NewReader(content))
	if err != nil {
		return s, err
	}
	s.Inputs = []study.Input{study.FileInput("Scene file", f.Plan, content)}
	if loaded.About != "" {
		s.Inputs = append(s.Inputs, study.Input{Name: "About", Value: loaded.About})
	}
	routing := study.Input{Name: routingInput, Value: "as in the scene file"}
	if f.Routing != nil {
		routing.Value = routings[*f.Routing].about
		if loaded, err = withRouting(f.Plan, content, *f.Routing); err != nil {
			return s, err
		}
	}
	s.Scenario, s.Seed, s.Inputs = loaded, loaded.Seed, append(s.Inputs, routing)
	return s, nil
}

// withRouting loads a scene file as if its crowd had the key "routing". Its lines keep their numbers.
func withRouting(path string, content []byte, routing string) (scene.Scene, error) {
	root, err := hujson.Parse(asUTF8(content))
	if err != nil {
		return scene.Scene{}, fmt.Errorf("--routing cannot overrule %s: %w", path, err)
	}
	value := hujson.String(routing)
	if own := root.Find("/crowd/routing"); own != nil {
		own.Value = value
	} else if people := root.Find("/crowd"); people != nil {
		if object, ok := people.Value.(*hujson.Object); ok {
			object.Members = append(object.Members, hujson.ObjectMember{Name: hujson.Value{Value: hujson.String("routing")}, Value: hujson.Value{Value: value}})
		}
	}
	return scene.Load(path, bytes.NewReader(root.Pack()))
}
