package level

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/ldtk"
	"github.com/jostle/jostle/level/internal/source"
	"github.com/jostle/jostle/level/internal/tiled"
)

// Options say how a map becomes a world. With the zero value the world has the editor's own coordinates: pixels from
// the top left corner, with y down.
type Options struct {
	// Solid names the layers in which every tile and every object is solid. A group stands for all that is in it,
	// and "group/layer" tells layers of one name apart.
	Solid []string

	// Level names a level of an LDtk project. The default is the first.
	Level string

	// PixelsPerUnit divides every length. The default is 1.
	PixelsPerUnit float64

	// YUp makes y grow upward from the map's bottom edge. Rows of tiles still count from the top.
	YUp bool

	// Classes gives default properties to each layer, tile and object of a class. In LDtk a class is the name of an
	// entity or of an IntGrid value, or a tile's first tag.
	Classes map[string]Properties
}

// FileError is a map that cannot be read or represented. Err says where in the map the cause is, and names the
// tileset, template or level file if it is in one.
type FileError struct {
	File string
	Err  error
}

func (e *FileError) Error() string { return e.File + ": " + e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }

// Load reads an LDtk project if the name ends in .ldtk or is that of a .json file that holds one, and otherwise a
// Tiled map in XML or JSON. It also reads the tilesets, templates and level files that the map names, which must be in
// fsys. It opens no image. Every error is a [*FileError].
func Load(fsys fs.FS, name string, options Options) (*Map, error) {
	m, err := load(fsys, name, options)
	if err != nil {
		return nil, &FileError{name, err}
	}
	return m, nil
}

func load(fsys fs.FS, name string, options Options) (*Map, error) {
	options.PixelsPerUnit = cmp.Or(options.PixelsPerUnit, 1)
	switch {
	case fsys == nil:
		return nil, errors.New("the file system is nil")
	case !fs.ValidPath(name):
		return nil, errors.New(`the name is not a path in the file system: separate it by "/", with no "." or ".." and no "/" in front`)
	case !(options.PixelsPerUnit >= 1e-4 && options.PixelsPerUnit <= 1e6):
		return nil, fmt.Errorf("Options.PixelsPerUnit is %v, want 0.0001 to 1000000", options.PixelsPerUnit)
	}
	files := source.New(fsys)
	d, err := read(files, name, options.Level)
	if err != nil {
		return nil, err
	}
	return build(d, options, &files.Budgets)
}

func read(files *source.Files, name, level string) (*draft.Map, error) {
	file, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".ldtk":
		return ldtk.Read(files, file, level)
	case ".json":
		if ldtk.IsProject(file) {
			return ldtk.Read(files, file, level)
		}
	case ".ldtkl":
		return nil, errors.New("the file is one level of an LDtk project: load the project's .ldtk file, and name the level")
	}
	if level != "" {
		return nil, fmt.Errorf("level %q was asked for, but only an LDtk project has levels", level)
	}
	d, err := tiled.Read(files, file)
	if err == nil {
		d.Name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	}
	return d, err
}
