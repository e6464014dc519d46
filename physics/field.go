package physics

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/soa"
)

// Field is a handle to a force field. The zero Field is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Field struct{ handle soa.Handle }

// String returns the handle's index and generation.
func (f Field) String() string {
	return fmt.Sprintf("field %d/%d", f.handle.Index, f.handle.Generation)
}

// FieldDef describes a force field: a [UniformField], [RadialField], [VortexField] or [WindField].
// A field accelerates the centres of mass of awake dynamic bodies, whatever their mass, as gravity does.
type FieldDef interface{ field() field }

// Scope says which bodies a field acts on. The zero Scope means all.
type Scope struct {
	Region geom.AABB // that holds their centres; the zero box means everywhere
	Ignore uint64    // the layers that it leaves alone, judged by a body's first shape
}

// UniformField is gravity within a region.
type UniformField struct {
	Scope
	Acceleration Vec
}

// RadialField pushes away from a point, or pulls if Strength is negative.
type RadialField struct {
	Scope
	Center   Vec
	Strength float64 // the acceleration at a distance of 1
	Falloff  int     // the power of distance that divides it, from -1 (a spring) to 3; 2 is Newton's law
	Radius   float64 // beyond which it is zero; 0 means no limit
	Core     float64 // within which it fades linearly to zero at the centre
}

// VortexField is like a RadialField, but pushes anticlockwise round its centre.
type VortexField RadialField

// WindField drags bodies toward the velocity of the air. With none, it is plain drag.
type WindField struct {
	Scope
	Velocity Vec
	Drag     float64 // the difference in velocity decays as exp(-Drag t)
}

// AddField adds a force field. Adding, changing or removing one wakes the bodies in it.
// It refuses a [WindField] with a Velocity and no Drag, which would do nothing.
func (w *World) AddField(def FieldDef) (Field, error) {
	f, err := checkedField(def)
	k := check.Values{Err: cmp.Or(err, w.changeable())}
	checkCompleteField(def, &k)
	if k.Between("the number of fields", float64(w.fields.handles.Len()+1), 0, maxFields); k.Err != nil {
		return Field{}, k.Err
	}
	added := Field{w.fields.handles.New()}
	w.fields.list = buffer.Extended(w.fields.list, w.fields.handles.Indices())
	w.fields.list[added.handle.Index] = f
	w.sleepers.WakeWithin(f.extent())
	return added, nil
}

// SetField changes a field.
func (w *World) SetField(f Field, def FieldDef) error {
	changed, err := checkedField(def)
	if err == nil {
		err = w.findField(f)
	}
	if err == nil && w.fields.list[f.handle.Index] != changed {
		w.sleepers.WakeWithin(w.fields.list[f.handle.Index].extent())
		w.fields.list[f.handle.Index] = changed
		w.sleepers.WakeWithin(changed.extent())
	}
	return err
}

// RemoveField removes a field.
func (w *World) RemoveField(f Field) error {
	err := w.findField(f)
	if err == nil {
		w.sleepers.WakeWithin(w.fields.list[f.handle.Index].extent())
		w.fields.handles.Free(f.handle)
	}
	return err
}

// Fields returns every field.
func (w *World) Fields() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for index := range w.fields.list {
			if handle, alive := w.fields.handles.At(uint32(index)); alive && !yield(Field{handle}) {
				return
			}
		}
	}
}

// FieldDef returns a field's definition, or false if the handle is stale.
func (w *World) FieldDef(f Field) (FieldDef, bool) {
	if !w.fields.handles.Alive(f.handle) {
		return nil, false
	}
	return w.fields.list[f.handle.Index].def(), true
}

// fields are a world's force fields. They act in the order of their indices.
type fields struct {
	handles soa.Handles
	list    []field
}

const maxFields = 1 << 16

func (w *World) findField(f Field) error {
	if !w.fields.handles.Alive(f.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, f)
	}
	return w.changeable()
}

// checkedField converts and checks a definition.
func checkedField(def FieldDef) (field, error) {
	switch def.(type) {
	case UniformField, RadialField, VortexField, WindField: // a pointer to one has the method too, and may be nil
		f := def.field()
		return f, f.check()
	}
	return field{}, fmt.Errorf("physics: %w: a FieldDef is %T, want one of the four fields, by value", ErrInvalid, def)
}

type fieldKind uint8

// Snapshots hold these numbers.
const (
	uniformField fieldKind = iota
	radialField
	vortexField
	windField
)

// field holds any kind of def.
type field struct {
	RadialField // Center is also an acceleration or a velocity, and Strength a drag
	kind        fieldKind
}

func (f UniformField) field() field {
	return field{RadialField{Scope: f.Scope, Center: f.Acceleration}, uniformField}
}

func (f RadialField) field() field { return field{f, radialField} }

func (f VortexField) field() field { return field{RadialField(f), vortexField} }

func (f WindField) field() field {
	return field{RadialField{Scope: f.Scope, Center: f.Velocity, Strength: check.Unmarked(f.Drag)}, windField}
}

func (f *field) def() FieldDef {
	switch f.kind {
	case uniformField:
		return UniformField{f.Scope, f.Center}
	case radialField:
		return f.RadialField
	case vortexField:
		return VortexField(f.RadialField)
	default:
		return WindField{f.Scope, f.Center, check.Off(f.Strength, f.Center != Vec{})}
	}
}

func (f *field) check() error {
	var k check.Values
	k.Vec("a field's Region.Min", f.Region.Min)
	k.Vec("a field's Region.Max", f.Region.Max)
	if size := f.Region.Size(); size.X < 0 || size.Y < 0 {
		k.Fail("a field's Region", fmt.Sprint(f.Region), "Min below Max")
	}
	k.Vec([...]string{"UniformField.Acceleration", "RadialField.Center", "VortexField.Center", "WindField.Velocity"}[f.kind], f.Center)
	if f.kind == windField {
		k.NotNegative("WindField.Drag", f.Strength)
	}
	k.Number("a field's Strength", f.Strength)
	k.Between("a field's Falloff", float64(f.Falloff), -1, 3)
	k.NotNegative("a field's Radius", f.Radius)
	k.NotNegative("a field's Core", f.Core)
	return k.Err
}

// extent returns a box outside which the field is zero.
func (f *field) extent() geom.AABB {
	if f.Region != (geom.AABB{}) {
		return f.Region
	}
	if f.Radius > 0 {
		return geom.AABB{Min: f.Center, Max: f.Center}.Grow(f.Radius)
	}
	return geom.AABB{}.Grow(math.MaxFloat64)
}
