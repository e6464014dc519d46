package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
)

func (r *reader) objects(defs []objectDef, s scope) ([]draft.Object, error) {
	if err := r.files.Objects.Spend(int64(len(defs))); err != nil {
		return nil, err
	}
	objects := make([]draft.Object, len(defs))
	for i := range defs {
		var err error
		if objects[i], err = r.object(&defs[i], s); err != nil {
			return nil, fmt.Errorf("object %d: %w", defs[i].ID, err)
		}
	}
	return objects, nil
}

// object starts from the template, if there is one, and overrules what the object itself gives.
func (r *reader) object(def *objectDef, s scope) (o draft.Object, err error) {
	if def.Template != "" {
		base, err := external(r.files, r.templates, s.file, def.Template, r.template)
		if err != nil {
			return o, fmt.Errorf("template %q: %w", def.Template, err)
		}
		o = *base
	}
	o.ID, o.Name, o.Class = strconv.Itoa(def.ID), cmp.Or(def.Name, o.Name), cmp.Or(def.Type, def.Class, o.Class)
	o.Position, o.Degrees = geom.V(def.X, def.Y), valueOr(def.Rotation, o.Degrees)
	if def.Template == "" || def.Width != 0 && def.Height != 0 { // As in Tiled, a size with no area overrules nothing.
		o.Size = geom.V(def.Width, def.Height)
	}
	switch {
	case def.GID&idMask != 0:
		if o.Tile, err = r.tile(s, def.GID); err != nil {
			return o, err
		}
		o.Form, o.Flip, o.Anchor = draft.TileObject, flipOf(def.GID), o.Tile.Set.Anchor
		o.Size = geom.V(cmp.Or(o.Size.X, o.Tile.Size.X), cmp.Or(o.Size.Y, o.Tile.Size.Y))
	case def.Polygon != nil:
		o.Form, o.Points = draft.Polygon, def.Polygon
	case def.Polyline != nil:
		o.Form, o.Points = draft.Polyline, def.Polyline
	case def.Text != nil:
		o.Form, o.Text = draft.Text, def.Text.Text
	case bool(def.Ellipse):
		o.Form = draft.Ellipse
	case bool(def.Capsule):
		o.Form = draft.Capsule
	case bool(def.Point):
		o.Form = draft.Point
	}
	own, err := def.Properties.values()
	if err == nil {
		o.Properties, err = r.files.Merge(o.Properties, own)
	}
	return o, err
}

func (r *reader) template(file source.File) (*draft.Object, error) {
	var t templateFile
	if err := file.Decode(&t); err != nil {
		return nil, err
	}
	err := expect("template", t.XMLName, t.Type)
	if err == nil && (t.Object == nil || t.Object.Template != "") {
		err = errors.New("it must hold one object, which has no template of its own")
	}
	s := scope{file: file.Name}
	if err == nil && t.Tileset != nil {
		s, err = r.scopeOf(file.Name, *t.Tileset)
	}
	if err != nil {
		return nil, err
	}
	o, err := r.object(t.Object, s)
	return &o, err
}
