package level

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/physics"
)

func objectLabel(id, name string) string {
	if name == "" {
		return "object " + id
	}
	return fmt.Sprintf("%s %q", strings.TrimSpace("object "+id), name)
}

func (b *builder) addObject(d *draft.Object, offset geom.Vec, layer string, above traits) error {
	if err := cmp.Or(checkObject(d), b.budgets.Corners.Spend(int64(len(d.Points)))); err != nil {
		return err
	}
	box := boundsOf(d)
	toWorld := turning(d.Degrees).then(shifting(d.Position.Add(offset))).then(b.toWorld)
	o := Object{
		Name: d.Name, Class: d.Class, ID: d.ID, Layer: layer, Form: Form(d.Form), Text: d.Text,
		Position: toWorld.origin, Size: box.Size().Scale(b.scale.x.X), Points: toWorld.points(d.Points),
		Def: physics.BodyDef{Position: toWorld.point(box.Center()), Angle: radians(d.Degrees)},
	}
	if b.YUp && o.Def.Angle != 0 {
		o.Def.Angle = -o.Def.Angle
	}
	if d.Tile != nil {
		o.Tile, o.Class = tileOf(draft.Cell{Tile: d.Tile, Flip: d.Flip}), cmp.Or(d.Class, d.Tile.Class)
	}
	var err error
	if o.Properties, err = b.objectProperties(d, o.Class); err != nil {
		return err
	}
	if o.Shapes, o.Def.Kind, err = b.objectShapes(d, &o, above); err != nil {
		return err
	}
	b.out.Objects = append(b.out.Objects, o)
	return nil
}

func (b *builder) objectProperties(d *draft.Object, class string) (Properties, error) {
	if d.Tile == nil {
		return b.budgets.Merge(b.defaultsOf(class), d.Properties)
	}
	return b.budgets.Merge(b.defaultsOf(d.Tile.Set.Class), d.Tile.Set.Properties, b.defaultsOf(class), d.Tile.Properties, d.Properties)
}

func (b *builder) objectShapes(d *draft.Object, o *Object, above traits) (physics.Pieces, physics.Kind, error) {
	if d.Form == draft.Point || d.Form == draft.Text {
		return nil, physics.Static, nil
	}
	t, err := above.with(o.Properties)
	if err != nil {
		return nil, 0, err
	}
	hasOwnShapes := d.Tile != nil && len(d.Tile.Shapes) > 0
	// With nothing by which a game could find it, a plain figure can only be meant as an obstacle.
	isAnonymous := d.Tile == nil && o.Name == "" && o.Class == "" && len(o.Properties) == 0
	if t.presence == absent || t.presence == unsaid && !t.hasMaterial && !hasOwnShapes && !isAnonymous {
		return nil, t.kind, nil
	}
	box := boundsOf(d)
	toBody := shifting(box.Center().Neg()).then(b.scale)
	var parts []part
	if d.Tile != nil {
		if parts, err = b.partsOf(d.Tile, t); err != nil {
			return nil, 0, err
		}
		toBody = drawing(d.Tile, d.Flip, d.Size).then(shifting(geom.V(box.Min.X, box.Max.Y))).then(toBody)
	} else {
		pieces, err := piecesOf(d)
		if err != nil {
			return nil, 0, err
		}
		parts = []part{{pieces, t.surface}}
	}
	var shapes physics.Pieces
	for i := 0; i < len(parts) && err == nil; i++ {
		shapes, err = b.appendShapes(shapes, parts[i].pieces, toBody, parts[i].surface)
	}
	return shapes, t.kind, err
}
