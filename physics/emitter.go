package physics

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/soa"
)

// Emitter is a handle to an emitter. The zero Emitter is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Emitter struct{ handle soa.Handle }

// String returns the handle's index and generation.
func (e Emitter) String() string {
	return fmt.Sprintf("emitter %d/%d", e.handle.Index, e.handle.Generation)
}

// EmitterDef describes an emitter. At the end of each step it makes bodies at random places where they
// overlap nothing that their filter meets, and lists them in [Events.Emitted]. When it finds too
// little room it makes fewer, and does not make up for them later.
type EmitterDef struct {
	Region geom.AABB // that holds the origins of new bodies; it may be a line or a point
	Rate   float64   // bodies a second; 0 pauses it
	Limit  int64     // bodies in all; 0 means no limit

	Body  BodyDef // awake, not static, and with no Position
	Shape ShapeDef

	VelocitySpread Vec     // the most by which a velocity differs from Body's, along each axis
	SizeSpread     float64 // the most by which a size differs from Shape's, as a share of it, up to 0.9
	Seed           uint64
}

// EmitterInfo is an emitter's definition, and how many bodies it has made so far.
type EmitterInfo struct {
	Def   EmitterDef
	Count int64
}

// Emission is a body that an emitter made.
type Emission struct {
	Body     Body
	UserData uint64
	Emitter  Emitter
}

// emitter is the world's record of an emitter.
type emitter struct {
	EmitterInfo         // Def.Shape's slices are the emitter's own
	owed        float64 // bodies that are due and not yet made
	draws       uint64  // random numbers taken
}

const maxEmitters = 1 << 16

// AddEmitter adds an emitter.
func (w *World) AddEmitter(def EmitterDef) (Emitter, error) {
	f := &w.flow
	k := check.Values{Err: cmp.Or(w.checkEmitter(&def, &f.sites.points), w.changeable())}
	if k.Between("the number of emitters", float64(f.emitterHandles.Len()+1), 0, maxEmitters); k.Err != nil {
		return Emitter{}, k.Err
	}
	added := Emitter{f.emitterHandles.New()}
	f.emitters = buffer.Extended(f.emitters, f.emitterHandles.Indices())
	e := &f.emitters[added.handle.Index]
	e.Count, e.owed, e.draws = 0, 0, 0
	e.define(&def)
	return added, nil
}

// SetEmitter changes an emitter, which keeps its count.
func (w *World) SetEmitter(e Emitter, def EmitterDef) error {
	err := cmp.Or(w.checkEmitter(&def, &w.flow.sites.points), w.findEmitter(e))
	if err == nil {
		w.flow.emitters[e.handle.Index].define(&def)
	}
	return err
}

// RemoveEmitter removes an emitter. The bodies that it made stay.
func (w *World) RemoveEmitter(e Emitter) error {
	err := w.findEmitter(e)
	if err == nil {
		w.flow.emitterHandles.Free(e.handle)
	}
	return err
}

// EmitterInfo describes an emitter, or returns false if the handle is stale.
func (w *World) EmitterInfo(e Emitter) (EmitterInfo, bool) {
	if !w.flow.emitterHandles.Alive(e.handle) {
		return EmitterInfo{}, false
	}
	info := w.flow.emitters[e.handle.Index].EmitterInfo
	convex := &info.Def.Shape.convex
	convex.Points, convex.Normals = slices.Clone(convex.Points), slices.Clone(convex.Normals)
	return info, true
}

// Emitters returns every emitter.
func (w *World) Emitters() iter.Seq[Emitter] {
	return func(yield func(Emitter) bool) {
		for index := range w.flow.emitters {
			if handle, alive := w.flow.emitterHandles.At(uint32(index)); alive && !yield(Emitter{handle}) {
				return
			}
		}
	}
}

func (w *World) findEmitter(e Emitter) error {
	if !w.flow.emitterHandles.Alive(e.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, e)
	}
	return w.changeable()
}

// define copies a definition, and the points of its shape into the emitter's own memory.
func (e *emitter) define(def *EmitterDef) {
	points, normals := e.Def.Shape.convex.Points[:0], e.Def.Shape.convex.Normals[:0]
	e.Def = *def
	own := &e.Def.Shape.convex
	own.Points, own.Normals = append(points, own.Points...), append(normals, own.Normals...)
}

// checkEmitter checks a definition, at both extremes of its SizeSpread. It uses points for scratch memory.
func (w *World) checkEmitter(d *EmitterDef, points *[]Vec) error {
	k := check.Values{Err: cmp.Or(d.Body.check(), d.Shape.check())}
	k.Region("EmitterDef.Region", d.Region)
	k.NotNegative("EmitterDef.Rate", d.Rate)
	k.NotNegative("EmitterDef.VelocitySpread.X", d.VelocitySpread.X)
	k.NotNegative("EmitterDef.VelocitySpread.Y", d.VelocitySpread.Y)
	k.Between("EmitterDef.SizeSpread", d.SizeSpread, 0, 0.9)
	k.Between("EmitterDef.Limit", float64(d.Limit), 0, math.Inf(1))
	if d.Body.Position != (Vec{}) {
		k.Fail("EmitterDef.Body.Position", fmt.Sprint(d.Body.Position), "zero: Region says where")
	}
	if d.Body.Kind == Static || d.Body.Asleep || d.Body.Disabled {
		k.Fail("EmitterDef.Body", "static, asleep or disabled", "one that moves")
	}
	for _, scale := range [...]float64{1 - d.SizeSpread, 1 + d.SizeSpread} {
		if shape := d.Shape; k.Err == nil {
			*points = buffer.Sized(*points, len(shape.convex.Points))
			shape.convex = scaled(&shape.convex, scale, *points)
			_, k.Err = w.weighSole(&d.Body, shape)
			k.Size("an emitted shape's size", measure.Reach(&shape.convex, shape.convex.Points[0]))
			k.Number("an emitted shape's reach", measure.Reach(&shape.convex, Vec{}))
		}
	}
	if k.Err == nil && d.SizeSpread > 0 && !survivesScaling(d.Shape.convex) {
		k.Fail("EmitterDef.Shape", "tiny beside its distance from the body's origin", "a nearer one, or no SizeSpread")
	}
	return k.Err
}

// survivesScaling reports whether a shape's edges and thickness are far above the rounding of its points.
func survivesScaling(c geom.Convex) bool {
	c.Radius = 0
	least := 1e-11 * measure.Reach(&c, Vec{})
	for i, p := range c.Points {
		if len(c.Points) > 1 && c.Points[(i+1)%len(c.Points)].Sub(p).Len() < least {
			return false
		}
	}
	return len(c.Points) < 3 || measure.Inradius(&c) >= least
}

// scaled returns a shape grown about its body's origin, with its points in the given memory.
func scaled(c *geom.Convex, scale float64, points []Vec) geom.Convex {
	for i, p := range c.Points {
		points[i] = p.Scale(scale)
	}
	return geom.Convex{Points: points, Normals: c.Normals, Radius: float64(c.Radius * scale)}
}

// random returns a number from -1 up to 1, by the SplitMix64 of Steele, Lea and Flood. Each emitter's index selects
// its own part of the sequence, so that two with one seed differ.
func (e *emitter) random(index int32) float64 {
	e.draws++
	z := e.Def.Seed + (e.draws+uint64(index)<<48)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64(float64(int64(z^z>>31)>>11) / (1 << 52))
}
