package rimea

import (
	"fmt"
	"math"
)

// The tests in this file measure speed against density.

// corridor is test 4. Up to 3 people per m² the range is 0.15 m/s around the band between Weidmann's curve (1993)
// and the Jülich corridor runs (Zhang and others, 2011). Above that it is 0.1 m/s around Weidmann's.
func corridor(r *Result, size Size) error {
	width := size.pick(10, 4)
	ring := file("04").replace("[20, 10]", fmt.Sprintf("[20, %d]", width))
	c := Curve{Label: "measured", Theory: "Weidmann"}
	for _, row := range []struct{ density, weidmann, low, high float64 }{
		{0.5, 1.30, 1.15, 1.49}, {1, 1.06, 0.91, 1.39}, {2, 0.61, 0.46, 0.86}, {3, 0.33, 0.18, 0.5},
		{4, 0.16, 0.06, 0.26}, {5, 0.04, -0.06, 0.14}, {6, 0, -0.1, 0.1},
	} {
		speed, err := ringSpeed(ring.set("count", 200, int(row.density*float64(20*width))), size)
		if err != nil {
			return err
		}
		r.within(fmt.Sprintf("Speed at %g people per m² (m/s)", row.density), speed, row.low, row.high)
		c.add(row.density, speed)
		c.accept(row.low, row.high)
		c.Expected = append(c.Expected, row.weidmann)
	}
	r.falling("Those speeds in turn", c.Measured...)
	r.chart("Speed in a corridor", "people per m²", "speed (m/s)", c)
	return nil
}

// singleFile is test 16. The range is the band that holds 10 to 90% of measurements.
func singleFile(r *Result, size Size) error {
	const length = 20
	c := Curve{Label: "measured"}
	for _, row := range []struct{ density, low, high float64 }{{0.5, 0.71, 1.39}, {1.1, 0.32, 0.84}, {1.5, 0.11, 0.49}, {2.1, 0.03, 0.27}} {
		speed, err := ringSpeed(file("16").set("count", 22, int(math.Round(row.density*length))), size)
		if err != nil {
			return err
		}
		r.within(fmt.Sprintf("Speed at %g people a metre (m/s)", row.density), speed, row.low, row.high)
		c.add(row.density, speed)
		c.accept(row.low, row.high)
	}
	r.chart("Speed in single file", "people a metre", "speed (m/s)", c)
	return nil
}

// ringSpeed returns the mean speed along a corridor whose ends are joined, once the start has been forgotten.
func ringSpeed(ring variant, size Size) (float64, error) {
	drop, average := float64(size.pick(30, 15)), float64(size.pick(60, 15))
	var speed tally
	for seed := range size.pick(3, 1) {
		rec, err := ring.run(seed+1, sampleSteps, drop+average)
		if err != nil {
			return 0, err
		}
		for _, p := range rec.people {
			for _, s := range p.track {
				if s.time >= drop {
					speed.add(s.velocity.X)
				}
			}
		}
	}
	return speed.mean(), nil
}

// crowdedStairs is test 13. It compares the densities at which both directions have enough samples.
func crowdedStairs(r *Result, size Size) error {
	const enough = 100
	up, err := stairSpeeds(file("13-up"), size)
	if err != nil {
		return err
	}
	down, err := stairSpeeds(file("13-down"), size)
	if err != nil {
		return err
	}
	ups, downs := Curve{Label: "up"}, Curve{Label: "down"}
	for bin := 1; bin < min(len(up), len(down)); bin++ {
		if min(up[bin].count, down[bin].count) >= enough {
			density := float64(bin) * densityBin
			r.rising(fmt.Sprintf("Speed on the plan at %g people per m², up and down (m/s)", density), up[bin].mean(), down[bin].mean())
			ups.add(density, up[bin].mean())
			downs.add(density, down[bin].mean())
		}
	}
	if len(ups.X) < 2 {
		return fmt.Errorf("the stairs reached %d densities in both directions", len(ups.X))
	}
	r.chart("Speed on crowded stairs", "people per m²", "speed on the plan (m/s)", downs, ups)
	return nil
}

const densityBin = 0.5 // people per m²

// stairSpeeds returns the speeds along x on a flight, by the nearest multiple of densityBin on the whole of it.
func stairSpeeds(v variant, size Size) (bins []tally, err error) {
	for seed := range size.pick(10, 3) {
		rec, err := v.evacuate(seed + 1)
		if err != nil {
			return nil, err
		}
		for _, frame := range rec.frames(rec.onStairs) {
			bin := int(math.Round(float64(len(frame)) / rec.stairs.Size() / densityBin))
			for len(bins) <= bin {
				bins = append(bins, tally{})
			}
			for _, s := range frame {
				bins[bin].add(s.velocity.X)
			}
		}
	}
	return bins, nil
}

type tally struct {
	sum   float64
	count int
}

func (t *tally) add(value float64) { t.sum, t.count = t.sum+value, t.count+1 }

func (t *tally) mean() float64 { return t.sum / float64(t.count) }
