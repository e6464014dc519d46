package grains

import (
	"errors"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const gravity = 10

// Silo is a bin with a flat floor and an opening in its middle, in diameters.
type Silo struct {
	Width, Depth float64
	Openings     []float64
}

// FullSilo returns the size that docs/validation.md reports.
func FullSilo() Silo { return Silo{90, 100, []float64{8, 12, 16, 20, 24}} }

// Discharge is how a silo empties.
type Discharge struct {
	Series           // bulk area a second by opening, beside the fitted law
	C, K     float64 // of Beverloo's law, C sqrt(g) (D - K)^1.5
	RSquared float64
	Packing  float64 // the share of the bed's area that its discs fill

	// Drift is, by opening, the furthest that the rate of a third of the run is from that of all, as a share.
	Drift []float64
}

// The fills between which the rate is measured: it halves, once the flow has got going.
const firstFill, lastFill = 0.9, 0.45

// Drain fills the silo once, and empties it through each opening.
func (s Silo) Drain() (result Discharge, err error) {
	l, err := newLab(physics.Config{Gravity: physics.V(0, -gravity), Bounds: physics.Bounds{
		Max: physics.V(s.Width, s.Depth), MinX: physics.Wall, MaxX: physics.Wall, Friction: physics.Some(0.5),
	}})
	if err != nil {
		return result, err
	}
	defer l.Close()
	floor := l.floor(0, s.Width)
	area := s.fill(l)
	result.Packing = s.packing(l)
	full := l.AppendSnapshot(nil)
	var roots []float64
	for _, opening := range s.Openings {
		l.note(l.Restore(full))
		l.note(l.Remove(floor))
		l.floor(0, (s.Width-opening)/2)
		l.floor((s.Width+opening)/2, s.Width)
		rate, drift := s.empty(l, area)
		result.add(opening, rate/result.Packing, 0)
		result.Drift = append(result.Drift, drift)
		roots = append(roots, geom.Exp(geom.Log(rate/result.Packing/math.Sqrt(gravity))/1.5))
	}
	line := fit(s.Openings, roots) // the law is straight in the rate to the power 2/3
	result.C, result.K, result.RSquared = line.Slope*math.Sqrt(line.Slope), -line.Intercept/line.Slope, line.RSquared
	for i, opening := range s.Openings {
		result.Expected[i] = result.C * (opening - result.K) * math.Sqrt(gravity*(opening-result.K))
	}
	return result, l.err
}

func (l *lab) floor(from, to float64) physics.Body {
	b, err := l.Add(physics.BodyDef{Kind: physics.Static}, physics.Segment(physics.V(from, 0), physics.V(to, 0)).WithFriction(0.5))
	l.note(err)
	return b
}

// fill lets a loose lattice settle, and returns the area of its discs, which is also their mass.
func (s Silo) fill(l *lab) (area float64) {
	const pitch, rowHeight, likelyPacking = 1.2, 1.04, 0.81
	columns := int(s.Width/pitch) - 1
	for k := 0; area < likelyPacking*s.Width*s.Depth; k++ {
		row, radius := k/columns, l.uniform(0.4, 0.6)
		at := physics.V(pitch/2, 0).Scale(float64(2*(k%columns) + row%2 + 1)).Add(physics.V(0.3, 0.6))
		l.discs.Positions = append(l.discs.Positions, at.AddScaled(physics.V(0, rowHeight), float64(row)))
		l.discs.Radii = append(l.discs.Radii, radius)
		area += float64(math.Pi * radius * radius)
	}
	l.note(l.AddBatch(physics.BodyDef{}, physics.Circle(0.5).WithFriction(0.5), &l.discs))
	l.steps(int(math.Sqrt(s.Depth) / dt))
	return area
}

// packing is measured clear of the walls and just under the surface. The law wants that of the material
// as poured, and further down the load squeezes soft contacts.
func (s Silo) packing(l *lab) (share float64) {
	core := geom.AABB{Min: physics.V(5, float64(0.72*s.Depth)), Max: physics.V(s.Width-5, float64(0.9*s.Depth))}
	l.ReadAll(&l.discs, physics.Positions|physics.Radii)
	for i, p := range l.discs.Positions {
		if r := l.discs.Radii[i]; core.Contains(geom.AABB{Min: p, Max: p}) {
			share += math.Pi * r * r / (core.Size().X * core.Size().Y)
		}
	}
	return share
}

// empty returns the area of discs that leaves in a second, and the drift in that.
func (s Silo) empty(l *lab, area float64) (rate, drift float64) {
	const parts, patience = 3, 600 // seconds
	sink, err := l.AddSink(physics.SinkDef{Region: geom.AABB{Min: physics.V(0, -10), Max: physics.V(s.Width, -3)}})
	l.note(err)
	var times []float64
	for l.err == nil && len(times) <= parts {
		l.steps(1)
		if taken, _ := l.SinkInfo(sink); 1-taken.Mass/area <= firstFill-(firstFill-lastFill)*float64(len(times))/parts {
			times = append(times, l.Time())
		}
		if l.Time() > patience {
			l.note(errors.New("the silo has jammed"))
		}
	}
	if l.err != nil {
		return 1, 0
	}
	whole := times[parts] - times[0]
	var drifts [parts]float64
	for i := range drifts {
		drifts[i] = math.Abs(whole/parts/(times[i+1]-times[i]) - 1)
	}
	return (firstFill - lastFill) * area / whole, slices.Max(drifts[:])
}
