package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/jostle/jostle/bench"
	"github.com/jostle/jostle/scene"
)

type scenesCommand struct{}

func (scenesCommand) Run(out console) error {
	rows := [][]string{{"SCENE", "BODIES", "STEPS", "ABOUT"}}
	for _, s := range builtInScenes() {
		rows = append(rows, []string{s.Name, strconv.Itoa(s.Bodies), strconv.Itoa(s.Warmup + s.Steps), s.About})
	}
	return printTable(out.results, rows)
}

func builtInScenes() []scene.Scene { return append(scene.Demos(), bench.Scenes()...) }

// sceneFlags choose a scene and vary it.
type sceneFlags struct {
	Scene   string  `arg:"" help:"A name from 'jostle scenes', or the path of a scene file or a map (.tmx, .tmj, .ldtk)."`
	Bodies  *int    `placeholder:"N" help:"Dynamic bodies (default: the scene's)."`
	Workers int     `placeholder:"W" help:"Threads (default: all cores). Results do not depend on it."`
	Seed    *uint64 `placeholder:"S" help:"Seed of the scene's random numbers (default: the file's, or 1)."`
	mapFlags
}

func (f sceneFlags) resolve() (scene.Scene, scene.Options, error) {
	if err := checkMinimums(minimum{"bodies", f.Bodies, 1}, minimum{"workers", &f.Workers, 0}); err != nil {
		return scene.Scene{}, scene.Options{}, err
	}
	s, err := f.find()
	return s, scene.Options{Bodies: valueOr(f.Bodies, s.Bodies), Workers: f.Workers, Seed: valueOr(f.Seed, cmp.Or(s.Seed, 1))}, err
}

func (f sceneFlags) find() (scene.Scene, error) {
	if f.isMap(f.Scene) {
		return f.loadScene(f.Scene)
	}
	if err := f.refuse(f.Scene); err != nil {
		return scene.Scene{}, err
	}
	return findScene(f.Scene)
}

// findScene prefers a built-in scene to a file of the same name, which ./name reaches.
func findScene(name string) (scene.Scene, error) {
	var names []string
	for _, s := range builtInScenes() {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".wkt") || strings.EqualFold(ext, ".geojson") {
		return scene.Scene{}, fmt.Errorf(`%s is a floor plan: give it to jostle crowd, or make it the "area" of a scene file's "crowd"`, name)
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return scene.Scene{}, fmt.Errorf("unknown scene %q: give the path of a scene file, or choose from %s", name, strings.Join(names, ", "))
	} else if err != nil {
		return scene.Scene{}, fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }() // It was only read.
	return scene.Load(name, file)
}

// minimum is the least value that a flag may have, if it was given.
type minimum struct {
	flag  string
	value *int
	least int
}

func checkMinimums(minimums ...minimum) error {
	for _, m := range minimums {
		if m.value != nil && *m.value < m.least {
			return fmt.Errorf("--%s is %d, want %d or more", m.flag, *m.value, m.least)
		}
	}
	return nil
}

func valueOr[T any](flag *T, fallback T) T {
	if flag == nil {
		return fallback
	}
	return *flag
}

func printTable(w io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		if _, err := fmt.Fprintln(table, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
