package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

// asUTF8 gives the text of a file in any of the encodings and line ends that scene.Load takes.
func asUTF8(content []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // The file's reader reports what is wrong.
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(strings.ToValidUTF8(strings.TrimSuffix(string(text), "\x1a"), "?")))
}

// isSceneFile tells a scene file from a plan. Both may be JSON objects, but only GeoJSON has a "type" at the top.
func isSceneFile(content []byte) bool {
	text := bytes.TrimSpace(asUTF8(content))
	if !bytes.HasPrefix(text, []byte("{")) && !bytes.HasPrefix(text, []byte("/")) {
		return false
	}
	var top struct{ Type json.RawMessage }
	if json.Unmarshal(text, &top) != nil { // It has comments, or a mistake for its reader to name.
		return bytes.Contains(text, []byte(`"crowd"`)) || !bytes.Contains(text, []byte(`"coordinates"`))
	}
	return top.Type == nil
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
	root, err := hujson.Parse(append(asUTF8(content), '\n')) // A final comment needs a line end.
	if err != nil {
		return s, fmt.Errorf("%s: %w", f.Plan, err)
	}
	if f.Routing != nil {
		setRouting(&root, *f.Routing)
		if loaded, err = scene.Load(f.Plan, bytes.NewReader(root.Pack())); err != nil {
			return s, err
		}
	}
	s.Inputs = []study.Input{study.FileInput("Scene file", f.Plan, content)}
	if loaded.About != "" {
		s.Inputs = append(s.Inputs, study.Input{Name: "About", Value: loaded.About})
	}
	// A scene that cannot start is left for the study to report, with the seed that was asked for.
	if shut, err := loaded.AreaWithNoWayOut(); err == nil && shut >= leastShutArea {
		s.Inputs = append(s.Inputs, study.Input{Name: noWayOutInput, Value: fmt.Sprintf("about %.0f square metres at the start. Unless a shut door or exit is the cause, nobody is scattered there", shut)})
	}
	s.Scenario, s.Seed, s.Inputs = loaded, loaded.Seed, append(s.Inputs, sceneInputs(&root)...)
	return s, nil
}

// sceneInputs quotes what a scene file says that the report's plan does not show.
func sceneInputs(root *hujson.Value) (inputs []study.Input) {
	const longest = 800
	root.Minimize()
	for _, part := range [][2]string{
		{"People", "/crowd/agents"}, {"Sources", "/crowd/sources"}, {"Goals", "/crowd/goals"}, {"Stairs", "/crowd/stairs"}, {"Doors", "/crowd/doors"},
		{"Slow zones", "/crowd/slow_zones"}, {"Timed changes", "/changes"}, {"Time gap", "/crowd/time_gap"},
	} {
		if value := root.Find(part[1]); value != nil {
			text := []rune(strings.NewReplacer(`,"`, `, "`, `":`, `": `, "},{", "}, {").Replace(value.String()))
			if len(text) > longest {
				text = append(text[:longest], []rune(" ... and more, in the file")...)
			}
			inputs = append(inputs, study.Input{Name: part[0], Value: string(text)})
		}
	}
	routing := "nearest"
	if own := root.Find("/crowd/routing"); own != nil {
		if word, ok := own.Value.(hujson.Literal); ok && word.Kind() == '"' {
			routing = word.String()
		}
	}
	return append(inputs, study.Input{Name: routingInput, Value: routings[routing].about})
}

// setRouting gives a scene file's crowd the key "routing". Its lines keep their numbers.
func setRouting(root *hujson.Value, routing string) {
	value := hujson.String(routing)
	if own := root.Find("/crowd/routing"); own != nil {
		own.Value = value
	} else if people := root.Find("/crowd"); people != nil {
		if object, ok := people.Value.(*hujson.Object); ok {
			object.Members = append(object.Members, hujson.ObjectMember{Name: hujson.Value{Value: hujson.String("routing")}, Value: hujson.Value{Value: value}})
		}
	}
}
