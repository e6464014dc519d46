// Package tiled reads the orthogonal maps of the Tiled editor, in XML and in JSON.
package tiled

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
)

// reader holds what has been read of one map.
type reader struct {
	files *source.Files
	file  mapFile
	scope scope
	out   draft.Map

	// By the names of their files, so that each is read once. A nil one is being read.
	tilesets  map[string]*tileset
	templates map[string]*draft.Object
}

// Read reads a map, and the tilesets and templates that it names.
func Read(files *source.Files, file source.File) (*draft.Map, error) {
	r := &reader{files: files, tilesets: map[string]*tileset{}, templates: map[string]*draft.Object{}}
	f := &r.file
	if err := file.Decode(f); err != nil {
		return nil, err
	}
	if err := cmp.Or(expect("map", f.XMLName, f.Type), f.check()); err != nil {
		return nil, err
	}
	r.out.TileSize = geom.V(f.TileWidth, f.TileHeight)
	r.out.Size = geom.V(float64(float64(f.Width)*f.TileWidth), float64(float64(f.Height)*f.TileHeight))
	var err error
	if r.out.Properties, err = f.Properties.values(); err != nil {
		return nil, err
	}
	if r.scope, err = r.scopeOf(file.Name, f.Tilesets...); err != nil {
		return nil, err
	}
	return &r.out, r.addLayers(f.Layers, nil, geom.Vec{})
}

// expect lets a file with no type pass, since old JSON has none.
func expect(want string, element xml.Name, key string) error {
	if got := cmp.Or(element.Local, key); got != "" && got != want {
		return fmt.Errorf("the file holds a %q, want a Tiled %s", got, want)
	}
	return nil
}

func (f *mapFile) check() error {
	switch {
	case f.Orientation == "":
		return errors.New(`the file has no "orientation", so it is not a Tiled map`)
	case f.Orientation != "orthogonal":
		return fmt.Errorf("the map's orientation is %s, and only orthogonal maps are supported", f.Orientation)
	case !(f.TileWidth >= 1 && f.TileHeight >= 1 && max(f.TileWidth, f.TileHeight) <= source.MaxCoordinate):
		return fmt.Errorf("tilewidth and tileheight are %v and %v, want 1 to %d", f.TileWidth, f.TileHeight, source.MaxCoordinate)
	case min(f.Width, f.Height) < 0 || max(f.Width, f.Height) > source.MaxCoordinate:
		return fmt.Errorf("the map's size is %d x %d tiles, want 0 to %d each way", f.Width, f.Height, source.MaxCoordinate)
	}
	return nil
}

// external returns what read makes of a file to which another refers.
func external[T any](files *source.Files, known map[string]*T, from, reference string, read func(source.File) (*T, error)) (*T, error) {
	name, err := source.Resolve(from, reference)
	if err != nil {
		return nil, err
	}
	if found, seen := known[name]; seen && found == nil {
		return nil, errors.New("it refers to itself")
	} else if seen {
		return found, nil
	}
	file, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	known[name] = nil
	found, err := read(file)
	known[name] = found
	return found, err
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
