package bench

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// snapshot is a scene at one instant, in terms that belong to no engine.
type snapshot struct {
	bounds physics.Bounds
	bodies []bodySnapshot
	gaps   []float64 // at the hinges
}

type bodySnapshot struct {
	physics.State
	dynamic bool
	mass    geom.Mass
	shapes  []geom.Convex // without sensors
	group   int32         // of the filter, if all its shapes share one
}

// collidesWith reports whether an overlap of two bodies is an error.
func (b *bodySnapshot) collidesWith(other *bodySnapshot) bool {
	return b != other && (b.dynamic || other.dynamic) && (b.group >= 0 || b.group != other.group)
}

// measure fills in the result's count of bodies and its quality figures.
func (s snapshot) measure(firstEnergy float64, result *Result) error {
	var squares float64
	for _, b := range s.bodies {
		if !b.dynamic {
			continue
		}
		if result.Bodies == 0 || b.Position.Y > result.TopHeight {
			result.TopHeight = b.Position.Y
		}
		result.Bodies++
		squares += b.Velocity.LenSq()
	}
	// No comparison with NaN holds, so a world that blew up would show no overlap.
	if math.IsNaN(squares) || math.IsInf(squares, 0) {
		return errors.New("the simulation diverged: a velocity is not finite")
	}
	result.RMSSpeed = math.Sqrt(squares / float64(max(result.Bodies, 1)))
	if firstEnergy > 0 {
		result.EnergyRatio = s.kineticEnergy() / firstEnergy
	}
	found := s.overlaps()
	result.MeanOverlap, result.MaxOverlap = found.sum/float64(max(found.count, 1)), found.largest
	for _, gap := range s.gaps {
		result.MeanGap, result.MaxGap = result.MeanGap+gap/float64(len(s.gaps)), max(result.MaxGap, gap)
	}
	return nil
}

func (s snapshot) kineticEnergy() float64 {
	var twice float64
	for _, b := range s.bodies {
		if b.dynamic {
			twice += float64(b.mass.Mass*b.Velocity.LenSq()) + float64(b.mass.Inertia*b.Spin*b.Spin)
		}
	}
	return float64(twice / 2)
}

// overlaps tallies the depths that are positive.
type overlaps struct {
	count        int
	sum, largest float64
}

func (o *overlaps) add(depth float64) {
	if depth > 0 {
		o.count, o.sum, o.largest = o.count+1, o.sum+depth, max(o.largest, depth)
	}
}

// overlaps measures each dynamic shape against the walls and the shapes of other bodies, though
// not across a periodic seam. It sweeps along x instead of using the engine's grid, so that a pair
// which the engine missed is still counted.
func (s snapshot) overlaps() overlaps {
	type placed struct {
		box   geom.AABB
		body  *bodySnapshot
		shape *geom.Convex
	}
	all := make([]placed, 0, len(s.bodies))
	for i := range s.bodies {
		b := &s.bodies[i]
		for k := range b.shapes {
			all = append(all, placed{b.shapes[k].Bounds(b.Pose()), b, &b.shapes[k]})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Compare(a.box.Min.X, b.box.Min.X) })

	var found overlaps
	for i, a := range all {
		if a.body.dynamic {
			found.addWalls(s.bounds, a.box)
		}
		for j := i + 1; j < len(all) && all[j].box.Min.X <= a.box.Max.X; j++ {
			b := &all[j]
			if a.box.Overlaps(b.box) && a.body.collidesWith(b.body) {
				found.add(-narrowphase.Distance(a.shape, b.shape, a.body.Pose().Relative(b.body.Pose())).Distance)
			}
		}
	}
	return found
}

func (o *overlaps) addWalls(bounds physics.Bounds, box geom.AABB) {
	low, high := bounds.Min.Sub(box.Min), box.Max.Sub(bounds.Max)
	depths := [...]float64{low.X, high.X, low.Y, high.Y}
	for i, side := range [...]physics.Side{bounds.MinX, bounds.MaxX, bounds.MinY, bounds.MaxY} {
		if side == physics.Wall {
			o.add(depths[i])
		}
	}
}
