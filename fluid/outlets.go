package fluid

import (
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
)

// EmitterDef describes a nozzle. It passes Velocity times its width in area each second.
type EmitterDef struct {
	Liquid   Liquid
	Position Vec     // of the middle of its mouth
	Velocity Vec     // of the jet, which is square to the mouth. Zero shuts it.
	Width    float64 // rounded to whole spacings, and at least one
	Limit    int     // particles in all; 0 is no end
}

// Emitter names an emitter. They are numbered from 1, and no number is used twice.
type Emitter int

// Sink names a sink, in the same way.
type Sink int

// outlets is the emitters and the sinks, in the order of their making.
type outlets struct {
	emitters    []emitter
	sinks       []sink
	lastEmitter Emitter
	lastSink    Sink
}

type emitter struct {
	EmitterDef
	id       Emitter
	advanced float64 // the length of jet that has yet to become a row
	made     int64
}

type sink struct {
	id      Sink
	region  geom.AABB
	drained int64
}

func (s *state) checkEmitter(def *EmitterDef) error {
	const widest = 1 << 16 // spacings
	k := check.Values{Err: s.knownLiquid(def.Liquid)}
	checkVec(&k, "EmitterDef.Position", def.Position)
	checkVec(&k, "EmitterDef.Velocity", def.Velocity)
	k.Between("EmitterDef.Width", def.Width, 0, widest*s.spacing)
	k.Between("EmitterDef.Limit", float64(def.Limit), 0, math.MaxInt32)
	return k.Err
}

// AddEmitter makes a nozzle. It pauses while the fluid has as many particles as it may.
func (f *Fluid) AddEmitter(def EmitterDef) (Emitter, error) {
	k := check.Values{Err: f.checkEmitter(&def)}
	if k.Between("the number of emitters", float64(len(f.emitters)+1), 0, maxOutlets); k.Err != nil {
		return 0, k.Err
	}
	f.lastEmitter++
	f.emitters = append(f.emitters, emitter{EmitterDef: def, id: f.lastEmitter})
	return f.lastEmitter, nil
}

func (f *Fluid) findEmitter(id Emitter) (int, error) {
	if at, found := slices.BinarySearchFunc(f.emitters, id, func(e emitter, id Emitter) int { return int(e.id - id) }); found {
		return at, nil
	}
	return 0, stale("emitter", int(id))
}

// SetEmitter moves, aims or shuts a nozzle. The particles that it has made count toward the new Limit.
func (f *Fluid) SetEmitter(id Emitter, def EmitterDef) error {
	at, err := f.findEmitter(id)
	if err == nil {
		err = f.checkEmitter(&def)
	}
	if err == nil {
		f.emitters[at].EmitterDef = def
	}
	return err
}

// RemoveEmitter undoes AddEmitter.
func (f *Fluid) RemoveEmitter(id Emitter) error {
	at, err := f.findEmitter(id)
	if err == nil {
		f.emitters = slices.Delete(f.emitters, at, at+1)
	}
	return err
}

// Emitters yields every emitter in order, with its definition. The loop must not add or remove one.
func (f *Fluid) Emitters() iter.Seq2[Emitter, EmitterDef] {
	return func(yield func(Emitter, EmitterDef) bool) {
		for i := 0; i < len(f.emitters) && yield(f.emitters[i].id, f.emitters[i].EmitterDef); i++ {
		}
	}
}

// Sinks yields every sink in order, with its region. The loop must not add or remove one.
func (f *Fluid) Sinks() iter.Seq2[Sink, geom.AABB] {
	return func(yield func(Sink, geom.AABB) bool) {
		for i := 0; i < len(f.sinks) && yield(f.sinks[i].id, f.sinks[i].region); i++ {
		}
	}
}

// AddSink makes a region that takes away the particles that are in it at the end of a step.
func (f *Fluid) AddSink(region geom.AABB) (Sink, error) {
	var k check.Values
	checkBox(&k, "the sink's region", region)
	if k.Between("the number of sinks", float64(len(f.sinks)+1), 0, maxOutlets); k.Err != nil {
		return 0, k.Err
	}
	f.lastSink++
	f.sinks = append(f.sinks, sink{id: f.lastSink, region: region})
	return f.lastSink, nil
}

func (f *Fluid) findSink(id Sink) (int, bool) {
	return slices.BinarySearchFunc(f.sinks, id, func(s sink, id Sink) int { return int(s.id - id) })
}

// RemoveSink undoes AddSink.
func (f *Fluid) RemoveSink(id Sink) error {
	at, found := f.findSink(id)
	if !found {
		return stale("sink", int(id))
	}
	f.sinks = slices.Delete(f.sinks, at, at+1)
	return nil
}

// Drained returns how many particles a sink has taken. An unknown one has taken none.
func (f *Fluid) Drained(id Sink) int64 {
	if at, found := f.findSink(id); found {
		return f.sinks[at].drained
	}
	return 0
}

// emit makes the rows that leave each nozzle in a step. Each is laid as far from the mouth as it has flown.
func (f *Fluid) emit(dt float64) {
	for k := range f.emitters {
		e := &f.emitters[k]
		along, across := e.Velocity.Unit(), max(1, math.Round(e.Width/f.spacing))
		e.advanced += min(float64(e.Velocity.Len()*dt), float64(maxSubsteps*travelPerSubstep*f.spacing))
		for ; e.advanced >= f.spacing; e.advanced -= f.spacing {
			row := e.Position.AddScaled(along, e.advanced-f.spacing)
			for i := 0.0; i < across && f.count < maxParticles && (e.Limit == 0 || e.made < int64(e.Limit)); i++ {
				f.add(e.Liquid, row.AddScaled(along.Perp(), float64((i-float64((across-1)/2))*f.spacing)), e.Velocity)
				e.made++
			}
		}
	}
}

// drain lets the sinks take their particles. Each looks only at the chunks whose boxes it meets.
func (f *Fluid) drain() {
	if len(f.sinks) == 0 {
		return
	}
	f.takeSurvey()
	for k := range f.sinks {
		if s := &f.sinks[k]; f.anyIn(s.region) {
			s.drained += int64(f.RemoveIn(s.region))
			f.takeSurvey()
		}
	}
}
