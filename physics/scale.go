package physics

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
)

// followsShapes reports whether tolerances come from the shapes.
func (c *Config) followsShapes() bool { return c.UnitsPerMeter == 1 }

func (w *World) scaleFor(size float64) tuning.Scale {
	if w.config.followsShapes() {
		return tuning.Scale(size)
	}
	return tuning.Scale(w.config.UnitsPerMeter)
}

func (w *World) scaleOf(s shapeIndex) tuning.Scale { return w.scaleFor(float64(w.shapes[s].size)) }

// pairScale is that of the smaller of two shapes. A static one does not count, so that the way in which
// a level is cut into pieces changes nothing.
func (w *World) pairScale(a, b shapeIndex) tuning.Scale {
	switch {
	case w.bodies[w.shapes[a].body].kind == Static:
		return w.scaleOf(b)
	case w.bodies[w.shapes[b].body].kind == Static:
		return w.scaleOf(a)
	}
	return min(w.scaleOf(a), w.scaleOf(b))
}

// meter guesses how many units make a metre, for the default speeds. Gravity far above Earth's
// means smaller units, such as pixels.
func (c *Config) meter() float64 {
	if c.followsShapes() {
		return max(1, c.Gravity.Len()/tuning.EarthGravity)
	}
	return c.UnitsPerMeter
}

// sleepSpeed returns the speed below which a shape is still. For a small one it follows its size or, since
// that is what makes it tremble, the speed of a fall through half its size.
func (w *World) sleepSpeed(s tuning.Scale) float64 {
	if w.config.SleepSpeed > 0 {
		return w.config.SleepSpeed
	}
	return float64(tuning.DefaultSleepSpeed * num.Smaller(w.env.Meter, num.Larger(float64(s), math.Sqrt(w.env.Gravity*float64(s)))))
}
