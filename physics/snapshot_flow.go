package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// The sizes of records. An emitter's is a lower bound.
const (
	emitterSize  = 256
	sinkSize     = 4*8 + 20 + 2*8
	lifetimeSize = 4 + 8
)

// saveFlow writes the section FLOW: the emitters, sinks and lifetimes.
func (w *World) saveFlow(out *wire.Writer) {
	f := &w.flow
	out.Section("FLOW")
	emitters, sinks := f.emitterHandles.Table(), f.sinkHandles.Table()
	out.Handles(emitters)
	for index := range soa.Live[int32](&f.emitterHandles) {
		f.emitters[index].save(out)
	}
	out.Handles(sinks)
	for index := range soa.Live[int32](&f.sinkHandles) {
		s := &f.sinks[index]
		out.Vec(s.Def.Region.Min)
		out.Vec(s.Def.Region.Max)
		out.U64(s.Def.Filter.Layers)
		out.U64(s.Def.Filter.Ignore)
		out.U32(uint32(s.Def.Filter.Group))
		out.U64(uint64(s.Count))
		out.F64(s.Mass)
	}
	place, count := out.BeginCount(), 0
	for index, end := range f.lifetimes.ends {
		if _, alive := w.store.BodyHandles.At(uint32(index)); alive && end != 0 {
			out.Len(index)
			out.F64(end)
			count++
		}
	}
	out.EndCount(place, count)
}

// numbers lists an emitter's floats in the order in which a snapshot holds them.
func (e *emitter) numbers() [19]*float64 {
	d, b := &e.Def, &e.Def.Body
	return [...]*float64{
		&d.Region.Min.X, &d.Region.Min.Y, &d.Region.Max.X, &d.Region.Max.Y, &d.Rate,
		&d.VelocitySpread.X, &d.VelocitySpread.Y, &d.SizeSpread, &d.Shape.convex.Radius, &e.owed,
		&b.Angle, &b.Velocity.X, &b.Velocity.Y, &b.Spin, &b.Mass, &b.LinearDrag, &b.AngularDrag, &b.GravityScale.value, &b.Lifetime,
	}
}

// flags does the same for its booleans.
func (e *emitter) flags() [5]*bool {
	b := &e.Def.Body
	return [...]*bool{&b.GravityScale.set, &b.FixedRotation, &b.Bullet, &b.DropThrough, &b.NeverSleep}
}

// These bits share a byte with the kind of an emitter's bodies.
const emitsFixedX, emitsFixedY = 0x10, 0x20

func (e *emitter) save(out *wire.Writer) {
	d, convex := &e.Def, &e.Def.Shape.convex
	for _, x := range e.numbers() {
		out.F64(*x)
	}
	for _, x := range e.flags() {
		out.Bool(*x)
	}
	for _, x := range [...]uint64{uint64(d.Limit), uint64(e.Count), d.Seed, e.draws, d.Body.UserData, d.Shape.userData} {
		out.U64(x)
	}
	out.U8(uint8(int(d.Body.Kind) | emitsFixedX*num.OneIf(d.Body.FixedX) | emitsFixedY*num.OneIf(d.Body.FixedY)))
	d.Shape.traits.Save(out)
	out.Len(len(convex.Points))
	for i := range convex.Points {
		out.Vec(convex.Points[i])
		out.Vec(convex.Normals[i])
	}
}

func (s *staging) loadEmitter(in *wire.Reader, e *emitter) {
	d, convex := &e.Def, &e.Def.Shape.convex
	d.Body.MaxSpeed, d.Body.MaxSpin = 0, 0 // unless section CTRL has them
	numbers := e.numbers()
	in.F64s(numbers[:]...)
	for _, x := range e.flags() {
		*x = in.Bool()
	}
	d.Limit, e.Count, d.Seed, e.draws, d.Body.UserData, d.Shape.userData = int64(in.U64()), in.Tally(), in.U64(), in.U64(), in.U64(), in.U64()
	kind := in.U8()
	d.Body.FixedX, d.Body.FixedY = kind&emitsFixedX != 0, kind&emitsFixedY != 0
	d.Body.Kind, d.Shape.traits = Kind(kind&^(emitsFixedX|emitsFixedY)), store.LoadTraits(in)
	count := store.ReadCorners(in)
	convex.Points, convex.Normals = buffer.Sized(convex.Points, count), buffer.Sized(convex.Normals, count)
	for i := range count {
		convex.Points[i], convex.Normals[i] = in.Vec(), in.Vec()
	}
	in.Require(measure.IsWellFormed(convex.Points, convex.Normals) && convex.Radius >= 0 && s.checkEmitter(d, &s.flow.sites.points) == nil &&
		e.owed >= -1 && e.owed <= 1, "an emitter is impossible")
}

// loadFlow reads and checks what saveFlow wrote.
func (s *staging) loadFlow(in wire.Reader) error {
	f := &s.flow.flowState
	emitters, sinks := f.emitterHandles.Table(), f.sinkHandles.Table()
	if in.Handles(emitters, maxEmitters); !in.Holds(emitters.Alive, emitterSize) || !in.Require(len(emitters.Generations) <= 2*maxEmitters, "there are too many emitters") {
		return in.Close()
	}
	f.emitters = buffer.Extended(f.emitters, len(emitters.Generations))
	for index := range soa.Live[int32](&f.emitterHandles) {
		s.loadEmitter(&in, &f.emitters[index])
	}
	if in.Handles(sinks, maxSinks); !in.Holds(sinks.Alive, sinkSize) {
		return in.Close()
	}
	f.sinks = buffer.Sized(f.sinks, len(sinks.Generations))
	for index := range soa.Live[int32](&f.sinkHandles) {
		def := SinkDef{geom.AABB{Min: in.Vec(), Max: in.Vec()}, Filter{Layers: in.U64(), Ignore: in.U64(), Group: int32(in.U32())}}
		sink := SinkInfo{def, in.Tally(), in.F64()}
		f.sinks[index] = sink
		in.Require(def.check() == nil && sink.Mass >= 0, "a sink is impossible")
	}
	f.lifetimes = lifetimes{ends: f.lifetimes.ends[:0]}
	for range in.Count(lifetimeSize) {
		index, end := in.Index(len(s.store.Bodies)), in.F64()
		if _, alive := s.store.BodyHandles.At(uint32(index)); in.Require(alive && index >= len(f.lifetimes.ends) && end > 0, "a lifetime is impossible") {
			f.lifetimes.set(record.BodyIndex(index), end)
		}
	}
	return in.Close()
}

// adoptFlow exchanges state with a world that has loaded a snapshot.
func (w *World) adoptFlow(s *World) {
	buffer.Swap(&w.flow.flowState, &s.flow.flowState)
	w.flow.sleepersUnchecked, w.flow.sinkIndex.current = true, false
}
