package scenefile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/jostle/jostle/physics"
)

func fixture(t testing.TB, name string) string { return readDoc(t, "../../testdata/"+name+"-v1.json") }

// course returns all that can be seen of a file's first steps. It stops where it parts from a known course.
func course(text string, steps int, known ...string) (seen []string, err error) {
	f, err := Load("test.json", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	config, names := f.Config, map[physics.Body]string{}
	config.Workers = 1
	world, err := physics.NewWorld(config)
	if err != nil {
		return nil, err
	}
	defer world.Close()
	built, err := f.Build(world, names, 0, 0)
	if err != nil {
		return nil, err
	}
	labels := fmt.Sprint(f.About, f.Steps, f.Warmup, f.View, f.YDown, f.ForceChains, f.Watch, f.Help, slices.Sorted(maps.Values(names)))
	advance, snapshot := world.Step, world.AppendSnapshot
	if built.Crowd != nil {
		advance, snapshot, labels = built.Crowd.Step, built.Crowd.AppendSnapshot, labels+built.CrowdStatus()
	}
	if built.Fluid != nil {
		advance, snapshot = built.Fluid.Step, built.Fluid.AppendSnapshot
	}
	for step := 0; step <= steps && err == nil; step++ {
		if seen = append(seen, labels+string(snapshot(nil))); known != nil && seen[step] != known[step] {
			break
		}
		if err = built.ApplyChanges(step); err == nil {
			err = advance(f.Dt)
		}
	}
	return seen, err
}

// Taking any one key out of the fixtures must change the run or be refused, and they must use every key.
func TestNoKeyIsIgnored(t *testing.T) {
	const steps = 12
	d, used := keyCache{}, map[string]bool{}
	for _, name := range []string{"everything", "sleeper", "control", "jointed", "water", "pairs", "machines", "fluids", "taps", "building"} {
		text := fixture(t, name)
		whole, err := course(text, steps)
		if err != nil {
			t.Fatal(err)
		}
		root, _ := hujson.Parse([]byte(text))
		var visit func(value *hujson.Value, typ reflect.Type)
		visit = func(value *hujson.Value, typ reflect.Type) {
			typ = entryType(typ)
			if list, ok := value.Value.(*hujson.Array); ok {
				for i := range list.Elements {
					visit(&list.Elements[i], typ)
				}
			}
			object, ok := value.Value.(*hujson.Object)
			for i := 0; ok && i < len(object.Members); i++ {
				all, name := object.Members, nameOf(&object.Members[i])
				k := d.keys(typ)[slices.IndexFunc(d.keys(typ), func(k key) bool { return k.name == name })]
				id := typ.Name() + "." + name
				// Each type of joint passes on its keys by itself.
				if tested := used[id] && typ != reflect.TypeFor[jointEntry](); !tested && !testing.Short() && name != "$schema" && name != "version" {
					object.Members = slices.Delete(slices.Clone(all), i, i+1)
					if without, err := course(root.String(), steps, whole...); err == nil && slices.Equal(without, whole) {
						t.Errorf("%s has no effect", id)
					}
					object.Members = all
				}
				used[id] = true
				visit(&all[i].Value, k.typ)
			}
		}
		visit(&root, reflect.TypeFor[document]())
	}
	for _, typ := range entryTypes(d) {
		for _, k := range d.keys(typ) {
			if shared := typ == reflect.TypeFor[sourceEntry]() && used["agentsEntry."+k.name]; !used[typ.Name()+"."+k.name] && !shared {
				t.Errorf("no fixture uses %s.%s", typ.Name(), k.name)
			}
		}
	}
}
