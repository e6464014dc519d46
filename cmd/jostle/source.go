package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/jostle/jostle/scene"
)

// magicBytes is how much of a file tells a checkpoint or a snapshot from anything else.
const magicBytes = 8

// sceneFlags choose a scene and vary it.
type sceneFlags struct {
	Scene   string  `arg:"" help:"A name from 'jostle scenes', or the path of a scene file, a map (.tmx, .tmj, .ldtk), a checkpoint or a snapshot."`
	Bodies  *int    `placeholder:"N" help:"Dynamic bodies (default: the scene's)."`
	Workers int     `placeholder:"W" help:"Threads (default: all cores). Results do not depend on it."`
	Seed    *uint64 `placeholder:"S" help:"Seed of the scene's random numbers (default: the file's, or 1)."`
	mapFlags
}

// source is a scene, and where it came from.
type source struct {
	scene        scene.Scene
	options      scene.Options
	files        []string // The paths of all that was read.
	isCheckpoint bool
}

// open prefers a built-in scene to a file of the same name, which ./name reaches.
func (f sceneFlags) open() (from source, err error) {
	if err := checkMinimums(minimum{"bodies", f.Bodies, 1}, minimum{"workers", &f.Workers, 0}); err != nil {
		return from, err
	}
	if s, ok := builtInScene(f.Scene); ok {
		from.scene, err = s, f.refuse(f.Scene)
	} else {
		from, err = f.openFile()
	}
	from.options = scene.Options{Bodies: valueOr(f.Bodies, from.scene.Bodies), Workers: f.Workers, Seed: valueOr(f.Seed, cmp.Or(from.scene.Seed, 1))}
	return from, err
}

// openFile opens a scene file or a checkpoint only once, so that it may be a pipe.
func (f sceneFlags) openFile() (from source, _ error) {
	name := f.Scene
	file, err := os.Open(name)          // If that fails, the file is nil and reads nothing.
	defer func() { _ = file.Close() }() // It was only read.
	content := bufio.NewReader(file)
	start, _ := content.Peek(magicBytes) // The reader that follows meets any error again.
	from.files, from.isCheckpoint = []string{name}, scene.IsCheckpoint(start)
	switch ext := strings.ToLower(filepath.Ext(name)); {
	case isSaved(start):
		from.scene, err = f.resume(content)
	case f.isMap(name):
		from.scene, from.files, err = f.loadScene(name)
	case ext == ".wkt" || ext == ".geojson":
		err = fmt.Errorf(`%s is a floor plan: give it to jostle crowd, or make it the "area" of a scene file's "crowd"`, name)
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`):
		err = unknownScene(name)
	case err != nil:
		err = readError(name, err)
	default:
		if err = f.refuse(name); err == nil {
			from.scene, err = scene.Load(name, content)
		}
	}
	return from, err
}

func isSaved(start []byte) bool { return scene.IsCheckpoint(start) || scene.IsSnapshot(start) }

func (f sceneFlags) resume(content io.Reader) (scene.Scene, error) {
	if f.Bodies != nil || f.Seed != nil || len(f.Solid) > 0 || f.Level != "" {
		return scene.Scene{}, fmt.Errorf("%s holds a world that is already built, so leave out --bodies, --seed, --solid and --level", f.Scene)
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return scene.Scene{}, readError(f.Scene, err)
	}
	return scene.Resume(f.Scene, data, builtInScenes()...)
}

func unknownScene(name string) error {
	var names []string
	for _, s := range builtInScenes() {
		names = append(names, s.Name)
	}
	return fmt.Errorf("unknown scene %q: give the path of a scene file, or choose from %s", name, strings.Join(names, ", "))
}

func readInput[T any](path string, read func(io.Reader) (T, error)) (content T, err error) {
	file, err := os.Open(path)
	if err == nil {
		content, err = read(file)
		_ = file.Close() // It was only read.
	}
	if err != nil {
		return content, readError(path, err)
	}
	return content, nil
}

// readError names the file once.
func readError(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", path, cause.Err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
