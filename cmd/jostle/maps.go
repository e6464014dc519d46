package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// A map's scene is in the editor's pixels, with y down, and falls as if a tile were a metre high.
const (
	mapGravity = 9.81 // tiles a second squared
	mapSteps   = 600
)

// maxMapBytes is the most that package level reads.
const maxMapBytes = 128 << 20

// mapFlags say how a map becomes a scene.
type mapFlags struct {
	Solid []string `placeholder:"LAYER" sep:"none" help:"Make every tile of this layer of a map solid. Repeat for more."`
	Level string   `placeholder:"NAME" help:"The level of an LDtk project (default: the first)."`
}

// isMap looks inside a .json file, since scene files and both editors use that extension.
func (f mapFlags) isMap(name string) bool {
	ext := strings.ToLower(filepath.Ext(name))
	return slices.Contains([]string{".tmx", ".tmj", ".ldtk", ".ldtkl"}, ext) || ext == ".json" && (len(f.Solid) > 0 || holdsMap(name))
}

// holdsMap looks for a key that every Tiled map or LDtk project has, and no scene file. It leaves errors to the readers.
func holdsMap(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxMapBytes {
		return false
	}
	text, _ := os.ReadFile(name)
	var keys struct{ Orientation, Defs json.RawMessage }
	return json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &keys) == nil && (keys.Orientation != nil || keys.Defs != nil)
}

// refuse makes sure that no flag for a map is silently ignored.
func (f mapFlags) refuse(name string) error {
	if len(f.Solid) > 0 || f.Level != "" {
		return fmt.Errorf("--solid and --level are for maps (.tmx, .tmj, .ldtk), and %s is not one", name)
	}
	return nil
}

// loadScene also returns the paths of the files that the map is made of, or after an error those that it got to.
func (f mapFlags) loadScene(name string) (_ scene.Scene, files []string, _ error) {
	m, files, err := f.loadMap(name)
	if err != nil {
		return scene.Scene{}, files, fmt.Errorf("%s: %w", name, err)
	}
	bodies := bodiesOf(m)
	if len(bodies) == 0 {
		return scene.Scene{}, files, fmt.Errorf("%s: %w", name, f.nothingSolid(m))
	}
	s := scene.Scene{Name: name, About: "The map " + m.Name, FixedSize: true, Steps: mapSteps}
	for _, b := range bodies {
		if b.def.Kind == physics.Dynamic {
			s.Bodies++
		}
	}
	s.Setup = func(scene.Options) scene.Setup {
		return scene.Setup{
			Config: physics.Config{Gravity: physics.V(0, mapGravity*m.TileSize.Y)}, View: m.Bounds, YDown: true,
			Populate: func(sim *scene.Simulation) {
				for _, b := range bodies {
					sim.Add(b.name, b.def, b.shapes...)
				}
			},
		}
	}
	return s, files, nil
}

// loadMap reads from the root of the map's volume, since its tilesets are often in a folder above it.
func (f mapFlags) loadMap(name string) (*level.Map, []string, error) {
	whole, err := filepath.Abs(name)
	if err != nil {
		return nil, nil, err
	}
	root := filepath.VolumeName(whole) + string(filepath.Separator)
	disk := &notingFS{StatFS: os.DirFS(root).(fs.StatFS), root: root}
	m, err := level.Load(disk, filepath.ToSlash(strings.TrimPrefix(whole, root)), level.Options{Solid: f.Solid, Level: f.Level})
	return m, disk.sought, errors.Unwrap(err) // The caller names the file as the user did.
}

// notingFS notes the files that the map's reader looks for, found or not, since only it knows the tilesets, templates and levels.
type notingFS struct {
	fs.StatFS
	root   string
	sought []string
}

func (n *notingFS) Stat(name string) (fs.FileInfo, error) {
	n.sought = append(n.sought, n.root+filepath.FromSlash(name))
	return n.StatFS.Stat(name)
}

func (f mapFlags) nothingSolid(m *level.Map) error {
	var layers []string
	for _, l := range m.Layers {
		layers = append(layers, strconv.Quote(l.Path))
	}
	cause := "nothing in the map is solid"
	if len(f.Solid) > 0 {
		cause += ", since the layers that you chose hold nothing that can be"
	}
	return fmt.Errorf("%s: choose layers with --solid LAYER (it has %s)", cause, cmp.Or(strings.Join(layers, ", "), "none"))
}

type mapBody struct {
	name   string
	def    physics.BodyDef
	shapes physics.Pieces
}

// bodiesOf numbers names that repeat, since those in a scene file may not.
func bodiesOf(m *level.Map) (bodies []mapBody) {
	uses := map[string]int{}
	add := func(base string, def physics.BodyDef, shapes physics.Pieces) {
		if len(shapes) == 0 {
			return
		}
		name := base
		for name != "" && uses[name] > 0 {
			uses[base]++
			name = fmt.Sprint(base, " ", uses[base])
		}
		uses[name] = 1
		bodies = append(bodies, mapBody{name, def, shapes})
	}
	for _, l := range m.Layers {
		add(l.Path, l.Def, l.Shapes)
	}
	for _, o := range m.Objects {
		add(o.Name, o.Def, o.Shapes)
	}
	return bodies
}
