package fluid

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/physics"
)

// docs/fluids.md describes the format. Every later release must read these sections as they are written here.
func snapshotFormat() wire.Format { return wire.Format{Magic: "JOSTLEFL", Version: 1} }

// AppendSnapshot appends the whole state of the fluid and of its world to buf. It allocates nothing if buf has room.
// A particle takes 61 bytes, or 63 in a calm fluid.
func (f *Fluid) AppendSnapshot(buf []byte) []byte {
	out := snapshotFormat().Begin(buf)
	f.saveLiquids(&out)
	f.saveParticles(&out)
	f.saveOutlets(&out)
	f.saveRest(&out)
	out.Section("WRLD")
	out.Embed(f.world.AppendSnapshot)
	return out.Finish()
}

// Restore makes the fluid and its world what they were when a snapshot was taken of them, or of any others. The same calls
// then give the same bits. Stats are empty until the next step.
//
// Errors wrap [physics.ErrDamagedSnapshot] or [physics.ErrNewerSnapshot], and change nothing.
func (f *Fluid) Restore(snapshot []byte) error {
	sections, err := snapshotFormat().Open(snapshot)
	s := &f.staging
	for _, part := range [...]struct {
		tag  string
		load func(*wire.Reader)
	}{{"LIQD", s.loadLiquids}, {"PART", s.loadParticles}, {"OUTL", s.loadOutlets}, {"REST", s.loadRest}} {
		if err == nil {
			in := sections.Find(part.tag)
			part.load(&in)
			err = in.Close()
		}
	}
	if err == nil {
		world := sections.Find("WRLD")
		err = f.world.Restore(world.Rest())
	}
	if err != nil {
		return fmt.Errorf("fluid: %w", err)
	}
	f.state, f.staging = f.staging, f.state
	f.smoothing, f.stats, f.survey.isCurrent = newSmoothing(f.spacing), Stats{}, false
	return nil
}

func require(in *wire.Reader, err error) {
	if err != nil {
		in.Fail(err.Error())
	}
}

func (s *state) saveLiquids(out *wire.Writer) {
	out.Section("LIQD")
	out.F64(s.spacing, s.substepRate, s.peakPressure)
	out.Len(len(s.liquids))
	for i := range s.liquids {
		l := &s.liquids[i]
		out.Len(len(l.Name))
		copy(out.Next(len(l.Name)), l.Name)
		out.F64(l.Density, l.Viscosity, l.SurfaceTension)
		out.U64(l.Filter.Layers)
		out.U64(l.Filter.Ignore)
		out.U32(uint32(l.Filter.Group))
	}
}

func (s *state) loadLiquids(in *wire.Reader) {
	s.spacing, s.substepRate, s.peakPressure, s.liquids = in.Between(minSpacing, maxSpacing), in.Between(0, maxSubsteps/minDt), in.Between(0, mostPressure), s.liquids[:0]
	for range in.Count(48) {
		l := LiquidDef{
			Name: string(in.Next(in.Count(1))), Density: in.F64(), Viscosity: in.F64(), SurfaceTension: in.F64(),
			Filter: physics.Filter{Layers: in.U64(), Ignore: in.U64(), Group: int32(in.U32())},
		}
		if require(in, s.checkLiquid(&l)); in.OK() {
			s.liquids = append(s.liquids, l)
		}
	}
}

func (s *state) saveParticles(out *wire.Writer) {
	out.Section("PART")
	out.U32(uint32(s.nextID))
	out.Len(s.count)
	for _, column := range s.kept() {
		out.F64(*column...)
	}
	for i, id := range s.ids {
		out.U32(uint32(id))
		out.U8(uint8(s.kinds[i]))
	}
}

const mostPressure = 1e75

func (s *state) loadParticles(in *wire.Reader) {
	const far = 1e25 // beyond anything that a step makes, and short of the padding
	s.nextID, s.count = ID(in.U32()), in.Count(61)
	in.Require(s.count <= maxParticles, "there are too many particles")
	s.resize(s.count)
	for _, column := range s.kept() {
		limit := far
		if column == &s.columns.Pressure {
			limit = mostPressure
		}
		for i := range *column {
			(*column)[i] = in.Between(-limit, limit)
		}
	}
	for i := range s.ids {
		s.ids[i], s.kinds[i] = ID(in.U32()), Liquid(in.U8())
		in.Require(int(s.kinds[i]) < len(s.liquids), "a particle is of no known liquid")
	}
}

func (s *state) saveOutlets(out *wire.Writer) {
	out.Section("OUTL")
	out.Len(int(s.lastEmitter))
	out.Len(len(s.emitters))
	for i := range s.emitters {
		e := &s.emitters[i]
		out.Len(int(e.id))
		out.U8(uint8(e.Liquid))
		out.F64(e.Position.X, e.Position.Y, e.Velocity.X, e.Velocity.Y, e.Width, e.advanced)
		out.Len(e.Limit)
		out.U64(uint64(e.made))
	}
	out.Len(int(s.lastSink))
	out.Len(len(s.sinks))
	for _, k := range s.sinks {
		out.Len(int(k.id))
		out.F64(k.region.Min.X, k.region.Min.Y, k.region.Max.X, k.region.Max.Y)
		out.U64(uint64(k.drained))
	}
}

func (s *state) loadOutlets(in *wire.Reader) {
	s.lastEmitter, s.emitters = Emitter(in.Index(math.MaxInt32)), s.emitters[:0]
	for i := range in.Count(65) {
		e := emitter{id: Emitter(in.Index(int(s.lastEmitter) + 1)), EmitterDef: EmitterDef{Liquid: Liquid(in.U8()), Position: in.Vec(), Velocity: in.Vec(), Width: in.F64()}}
		e.advanced, e.Limit, e.made = in.Between(0, s.spacing), int(int32(in.U32())), in.Tally()
		require(in, s.checkEmitter(&e.EmitterDef))
		in.Require(e.id > 0 && (i == 0 || e.id > s.emitters[i-1].id), "the emitters are out of order")
		s.emitters = append(s.emitters, e)
	}
	s.lastSink, s.sinks = Sink(in.Index(math.MaxInt32)), s.sinks[:0]
	for i := range in.Count(44) {
		k := sink{Sink(in.Index(int(s.lastSink) + 1)), geom.AABB{Min: in.Vec(), Max: in.Vec()}, in.Tally()}
		in.Require(k.id > 0 && (i == 0 || k.id > s.sinks[i-1].id), "the sinks are out of order")
		s.sinks = append(s.sinks, k)
	}
}

const handleSize = 8

func (s *state) saveRest(out *wire.Writer) {
	out.Section("REST")
	out.F64(s.rest.seconds, s.rest.patience)
	out.Bool(s.rest.asleep)
	out.U64(s.rest.surroundings)
	out.Len(len(s.rest.loads))
	for _, l := range s.rest.loads {
		_, _ = l.body.AppendBinary(out.Next(handleSize)[:0]) // which never fails
		out.F64(l.now[:]...)
		out.F64(l.calm[:]...)
		out.F64(l.moved[:]...)
	}
	for i := 0; s.rest.seconds > 0 && i < s.count; i++ {
		copy(out.Next(len(mark{})), s.marks[i][:])
	}
}

func (s *state) loadRest(in *wire.Reader) {
	s.rest = rest{seconds: in.Between(0, math.MaxFloat64), patience: in.Between(leastPatience, mostPatience), asleep: in.Bool(), surroundings: in.U64(), loads: s.rest.loads[:0]}
	for range in.Count(handleSize + 9*8) {
		var l load
		require(in, l.body.UnmarshalBinary(in.Next(handleSize)))
		for _, t := range [...]*twist{&l.now, &l.calm, &l.moved} {
			*t = twist{in.F64(), in.F64(), in.F64()}
		}
		s.rest.loads = append(s.rest.loads, l)
	}
	for i := 0; s.rest.seconds > 0 && i < s.count; i++ {
		s.marks[i] = mark{in.U8(), in.U8()}
	}
}
