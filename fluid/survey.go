package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// survey sums up some particles.
type survey struct {
	isCurrent bool
	box       geom.AABB
	fastestSq float64

	// These leave out the particles that have left the arena: see isAdrift.
	play struct {
		box                  geom.AABB
		count                int
		fastestSq            float64
		straysSq, furthestSq float64 // the sum and the greatest of strayedSq, while the fluid is calm
		speedsSq, pressure   float64 // sums
		mostPressure         float64
		velocity             Vec // sum
	}
}

func noBox() geom.AABB {
	return geom.AABB{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
}

func stretched(box geom.AABB, p Vec) geom.AABB {
	return geom.AABB{Min: Vec{X: num.Smaller(p.X, box.Min.X), Y: num.Smaller(p.Y, box.Min.Y)}, Max: Vec{X: num.Larger(p.X, box.Max.X), Y: num.Larger(p.Y, box.Max.Y)}}
}

// isAdrift reports whether a particle is outside the arena and moving away from it. Such a one can meet no shape, and
// would otherwise ask for ever more substeps as it falls.
func isAdrift(arena *geom.AABB, p, v Vec) bool {
	return p.Y < arena.Min.Y && v.Y < 0 || p.Y > arena.Max.Y && v.Y > 0 || p.X < arena.Min.X && v.X < 0 || p.X > arena.Max.X && v.X > 0
}

func (f *Fluid) chunkRange(chunk int) (first, end int) {
	return chunk * chunkSize, min((chunk+1)*chunkSize, f.count)
}

// takeSurvey surveys every chunk, unless nothing has changed.
func (f *Fluid) takeSurvey() {
	s := &f.survey
	if s.isCurrent {
		return
	}
	f.chunks = sized(f.chunks, (f.count+chunkSize-1)/chunkSize)
	f.engine.Workers().Run(len(f.chunks), f.jobs.survey)
	*s = survey{isCurrent: true, box: noBox()}
	s.play.box = noBox()
	for i := range f.chunks {
		part, play := &f.chunks[i].survey, &s.play
		s.box, s.fastestSq = s.box.Union(part.box), max(s.fastestSq, part.fastestSq)
		play.box, play.count, play.fastestSq = play.box.Union(part.play.box), play.count+part.play.count, max(play.fastestSq, part.play.fastestSq)
		play.straysSq, play.furthestSq = play.straysSq+part.play.straysSq, max(play.furthestSq, part.play.furthestSq)
		play.mostPressure = max(play.mostPressure, part.play.mostPressure)
		play.speedsSq, play.pressure, play.velocity = play.speedsSq+part.play.speedsSq, play.pressure+part.play.pressure, play.velocity.Add(part.play.velocity)
	}
}

func (f *Fluid) surveyChunk(chunk, _ int) {
	s := survey{box: noBox()}
	play := &s.play
	play.box = noBox()
	for i, end := f.chunkRange(chunk); i < end; i++ {
		p, v := f.position(i), f.velocity(i)
		speedSq := v.LenSq()
		if isAdrift(&f.solids.arena, p, v) {
			s.box = stretched(s.box, p)
			s.fastestSq = num.Larger(speedSq, s.fastestSq)
			continue
		}
		play.box = stretched(play.box, p)
		play.count, play.fastestSq, play.speedsSq = play.count+1, num.Larger(speedSq, play.fastestSq), play.speedsSq+speedSq
		if f.rest.seconds > 0 {
			strayedSq := f.strayedSq(i)
			play.straysSq, play.furthestSq = play.straysSq+strayedSq, num.Larger(strayedSq, play.furthestSq)
		}
		play.mostPressure = num.Larger(f.columns.Pressure[i], play.mostPressure)
		play.pressure, play.velocity = play.pressure+f.columns.Pressure[i], play.velocity.Add(v)
	}
	s.box, s.fastestSq = s.box.Union(play.box), max(s.fastestSq, play.fastestSq)
	f.chunks[chunk].survey = s
}

// anyIn reports whether some particle is in a box. The survey must be current.
func (f *Fluid) anyIn(box geom.AABB) bool {
	for chunk := range f.chunks {
		if !f.chunks[chunk].survey.box.Overlaps(box) {
			continue
		}
		for i, end := f.chunkRange(chunk); i < end; i++ {
			if holds(&box, f.position(i)) {
				return true
			}
		}
	}
	return false
}
