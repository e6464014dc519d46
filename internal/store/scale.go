package store

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
)

// FollowsShapes reports whether tolerances come from the shapes.
func (s *Settings) FollowsShapes() bool { return s.UnitsPerMeter == 1 }

// ScaleFor returns the length from which the tolerances of a shape of some size are derived: that size, or a metre if
// the world has units of its own.
func (st *Store) ScaleFor(size float64) tuning.Scale {
	if st.FollowsShapes() {
		return tuning.Scale(size)
	}
	return tuning.Scale(st.UnitsPerMeter)
}

// ScaleOf is ScaleFor a shape's size.
func (st *Store) ScaleOf(s ShapeIndex) tuning.Scale { return st.ScaleFor(float64(st.Shapes[s].Size)) }

// PairScale is that of the smaller of two shapes. A static one does not count, so that the way in which
// a level is cut into pieces changes nothing.
func (st *Store) PairScale(a, b ShapeIndex) tuning.Scale {
	switch {
	case st.Owner(a).Kind == Static:
		return st.ScaleOf(b)
	case st.Owner(b).Kind == Static:
		return st.ScaleOf(a)
	}
	return min(st.ScaleOf(a), st.ScaleOf(b))
}

// SleepSpeedAt returns the speed below which a shape is still. For a small one it follows its size or, since
// that is what makes it tremble, the speed of a fall through half its size.
func (st *Store) SleepSpeedAt(s tuning.Scale) float64 {
	if st.SleepSpeed > 0 {
		return st.SleepSpeed
	}
	return float64(tuning.DefaultSleepSpeed * num.Smaller(st.Env.Meter, num.Larger(float64(s), math.Sqrt(st.Env.Load*float64(s)))))
}
