// Package ldtk reads one level of a project of the LDtk editor.
package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
)

// Read reads the level with a name, or the first if the name is empty.
func Read(files *source.Files, file source.File, name string) (*draft.Map, error) {
	var p project
	if err := decode(file, &p); err != nil {
		return nil, err
	}
	if p.Defs == nil {
		return nil, errors.New(`the file has no "defs", so it is not an LDtk project`)
	}
	levels, names := p.allLevels()
	if len(levels) == 0 {
		return nil, errors.New("the project has no levels")
	}
	i := slices.Index(names, cmp.Or(name, names[0]))
	if i < 0 {
		i = slices.IndexFunc(levels, func(l levelDef) bool { return l.Identifier == name })
	}
	if i < 0 {
		return nil, fmt.Errorf("there is no level %q: choose from %s", name, strings.Join(names, ", "))
	}
	m, err := p.read(files, file.Name, levels[i])
	if err != nil {
		return nil, fmt.Errorf("level %q: %w", names[i], err)
	}
	m.Name, m.Levels = names[i], names
	return m, nil
}

// IsProject tells a project from other JSON.
func IsProject(file source.File) bool {
	var keys struct{ Defs *struct{} }
	return decode(file, &keys) == nil && keys.Defs != nil
}

func decode(file source.File, into any) error {
	if file.IsXML() {
		return errors.New("the file is XML, and LDtk writes JSON")
	}
	return file.Decode(into)
}

// allLevels names a level World/Level if the project has several worlds.
func (p *project) allLevels() (levels []levelDef, names []string) {
	add := func(prefix string, more []levelDef) {
		for _, l := range more {
			levels, names = append(levels, l), append(names, prefix+l.Identifier)
		}
	}
	add("", p.Levels)
	for _, world := range p.Worlds {
		if len(p.Worlds) == 1 {
			add("", world.Levels)
		} else {
			add(world.Identifier+"/", world.Levels)
		}
	}
	return levels, names
}

func (p *project) read(files *source.Files, from string, level levelDef) (*draft.Map, error) {
	if reference := level.ExternalRelPath; level.LayerInstances == nil && reference != "" {
		if err := readSeparate(files, from, &level); err != nil {
			return nil, fmt.Errorf("its file %q: %w", reference, err)
		}
	}
	if !(min(level.PxWid, level.PxHei) >= 0 && max(level.PxWid, level.PxHei) <= source.MaxCoordinate) {
		return nil, fmt.Errorf("its size is %v x %v pixels, want 0 to %d each way", level.PxWid, level.PxHei, source.MaxCoordinate)
	}
	grid := cmp.Or(p.DefaultGridSize, 16)
	if err := checkGridSize(grid); err != nil {
		return nil, err
	}
	m := &draft.Map{Size: geom.V(level.PxWid, level.PxHei), TileSize: geom.V(grid, grid), Properties: propertiesOf(level.FieldInstances)}
	r := newReader(files, p.Defs)
	for _, def := range slices.Backward(level.LayerInstances) {
		layer, err := r.layer(&def)
		if err != nil {
			return nil, fmt.Errorf("layer %q: %w", def.Identifier, err)
		}
		m.Layers = append(m.Layers, layer)
	}
	return m, nil
}

func readSeparate(files *source.Files, from string, level *levelDef) error {
	name, err := source.Resolve(from, level.ExternalRelPath)
	if err != nil {
		return err
	}
	file, err := files.Read(name)
	if err != nil {
		return err
	}
	level.FieldInstances = nil
	if err = decode(file, level); err == nil && level.LayerInstances == nil {
		err = errors.New(`it has no "layerInstances", so it is not an LDtk level`)
	}
	return err
}

// propertiesOf leaves out fields that are null.
func propertiesOf(fields []field) draft.Properties {
	properties := make(draft.Properties, len(fields))
	for _, f := range fields {
		if f.Value != nil {
			properties[f.Identifier] = f.Value
		}
	}
	return properties
}
