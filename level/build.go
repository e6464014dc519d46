package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
	"github.com/jostle/jostle/physics"
)

// builder turns a draft into a Map.
type builder struct {
	Options
	budgets *source.Budgets
	scale   affine // from pixels to the world's units and axes
	toWorld affine // scale, and then the shift of the origin
	out     *Map
	pieces  map[*draft.Object][]piece // of the shapes of tiles, which are used many times
}

func build(d *draft.Map, options Options, budgets *source.Budgets) (*Map, error) {
	if err := checkSolid(d, options.Solid); err != nil {
		return nil, err
	}
	unit := 1 / options.PixelsPerUnit
	b := builder{Options: options, budgets: budgets, scale: scaling(geom.V(unit, unit)), pieces: map[*draft.Object][]piece{}}
	if b.toWorld = b.scale; options.YUp {
		b.scale = scaling(geom.V(unit, -unit))
		b.toWorld = shifting(geom.V(0, -d.Size.Y)).then(b.scale)
	}
	b.out = &Map{
		Name: d.Name, Levels: d.Levels, Properties: d.Properties, TileSize: d.TileSize.Scale(unit),
		Bounds: hullOf(b.toWorld.points([]geom.Vec{{}, d.Size})),
	}
	for i := range d.Layers {
		if err := b.addLayer(&d.Layers[i]); err != nil {
			return nil, fmt.Errorf("layer %q: %w", pathOf(d.Layers[i].Groups), err)
		}
	}
	return b.out, nil
}

func pathOf(groups []*draft.Group) string {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.Name
	}
	return strings.Join(names, "/")
}

// answersTo reports whether a name or a path is that of a layer, or of a group that holds it.
func answersTo(l *draft.Layer, name string) bool {
	for i, g := range l.Groups {
		if sameName(g.Name, name) || strings.Contains(name, "/") && sameName(pathOf(l.Groups[:i+1]), name) {
			return true
		}
	}
	return false
}

func checkSolid(d *draft.Map, solid []string) error {
	for _, name := range solid {
		if slices.ContainsFunc(d.Layers, func(l draft.Layer) bool { return answersTo(&l, name) }) {
			continue
		}
		var paths []string
		for _, l := range d.Layers {
			paths = append(paths, strconv.Quote(pathOf(l.Groups)))
		}
		return fmt.Errorf("there is no layer %q to make solid: the map has %s", name, cmp.Or(strings.Join(paths, ", "), "none"))
	}
	return nil
}

func (b *builder) addLayer(d *draft.Layer) error {
	own := d.Groups[len(d.Groups)-1]
	layer := Layer{
		Name: own.Name, Class: own.Class, Path: pathOf(d.Groups), Step: b.scale.vector(d.TileSize), cells: d.Cells,
		Def: physics.BodyDef{Position: b.toWorld.point(d.Offset)},
	}
	err := checkLengths("its offset", d.Offset)
	t := defaultTraits()
	for i := 0; i < len(d.Groups) && err == nil; i++ {
		t, layer.Properties, err = b.inherit(t, layer.Properties, d.Groups[i].Class, d.Groups[i].Properties)
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(b.Solid, func(name string) bool { return answersTo(d, name) }) {
		t.presence = present
	}
	layer.Def.Kind, layer.solid = t.kind, t.presence == present && d.TileSize != geom.Vec{}
	if err := b.addTiles(&layer, d, t); err != nil {
		return err
	}
	for i := range d.Objects {
		if err := b.addObject(&d.Objects[i], d.Offset, layer.Path, t); err != nil {
			return fmt.Errorf("%s: %w", objectLabel(d.Objects[i].ID, d.Objects[i].Name), err)
		}
	}
	b.out.Layers = append(b.out.Layers, layer)
	return nil
}

func (b *builder) defaultsOf(class string) Properties {
	if class == "" {
		return nil
	}
	return b.Classes[class]
}

// inherit lets a thing's class, and then its own properties, overrule the traits and the properties from above it.
func (b *builder) inherit(t traits, above Properties, class string, own Properties) (traits, Properties, error) {
	own, err := b.budgets.Merge(b.defaultsOf(class), own)
	if err != nil {
		return t, nil, err
	}
	t, err = t.with(own)
	if len(above) == 0 {
		return t, own, err
	}
	all, errMerge := b.budgets.Merge(above, own)
	return t, all, errors.Join(err, errMerge)
}

// appendShapes moves pieces to a body's frame, and gives them a surface.
func (b *builder) appendShapes(shapes physics.Pieces, pieces []piece, toBody affine, s surface) (physics.Pieces, error) {
	for _, p := range pieces {
		p = p.moved(toBody)
		shape, err := p.shape()
		if err := cmp.Or(err, b.budgets.Shapes.Spend(1), b.budgets.Corners.Spend(int64(len(p.points)))); err != nil {
			return nil, err
		}
		if shape = s.apply(shape); s.oneWay != (geom.Vec{}) && !s.sensor {
			shape = shape.OneWay(toBody.vector(s.oneWay).Unit())
		}
		shapes = append(shapes, shape)
	}
	return shapes, nil
}
