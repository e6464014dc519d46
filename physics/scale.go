package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// scale is the length of which a shape's tolerances are shares: its own size, or Config.UnitsPerMeter
// if that is set. So a scene gives the same picture in any units.
type scale float64

func (s scale) margin() float64  { return float64(contactMargin * s) }
func (s scale) touch() float64   { return float64(touchGap * s) }
func (s scale) feature() float64 { return float64(featureTolerance * s) }
func (s scale) crack() float64   { return float64(crackWidth * s) }
func (s scale) deep() float64    { return float64(deepOverlap * s) }

// halfMargin is what each of two moving shapes adds to its box: half of the margin, and enough more
// that rounding never hides a pair whose test would pass.
func (s scale) halfMargin() float64 { return float64((contactMargin/2 + featureTolerance) * s) }

// sizeOf returns a shape's thickness, but at least a quarter of its length, so that a segment has a size too.
func sizeOf(c *geom.Convex) float32 {
	if len(c.Points) == 1 {
		return float32(2 * c.Radius)
	}
	return float32(max(2*girth(c), reach(c, core(c))/2))
}

// followsShapes reports whether tolerances come from the shapes.
func (c *Config) followsShapes() bool { return c.UnitsPerMeter == 1 }

func (w *World) scaleFor(size float64) scale {
	if w.config.followsShapes() {
		return scale(size)
	}
	return scale(w.config.UnitsPerMeter)
}

func (w *World) scaleOf(s shapeIndex) scale { return w.scaleFor(float64(w.shapes[s].size)) }

// pairScale is that of the smaller of two shapes. A static one does not count, so that the way in which
// a level is cut into pieces changes nothing.
func (w *World) pairScale(a, b shapeIndex) scale {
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
		return max(1, c.Gravity.Len()/earthGravity)
	}
	return c.UnitsPerMeter
}

// sleepSpeed returns the speed below which a shape is still. For a small one it follows its size or, since
// that is what makes it tremble, the speed of a fall through half its size.
func (w *World) sleepSpeed(s scale) float64 {
	if w.config.SleepSpeed > 0 {
		return w.config.SleepSpeed
	}
	return float64(defaultSleepSpeed * smaller(w.env.Meter, larger(float64(s), math.Sqrt(w.env.Gravity*float64(s)))))
}
