package crowds

import (
	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// jamLimit is the seconds in which the jams of this file must dissolve.
const jamLimit = 300

// Crossing has two corridors 4 m wide. In each arm 120 people start at 3 to the square metre, bound for the opposite one.
func Crossing(size Size) (Series, error) {
	plan := outline(-16, -2, -2, -2, -2, -16, 2, -16, 2, -2, 16, -2, 16, 2, 2, 2, 2, 16, -2, 16, -2, 2, -16, 2)
	return timeSeeds("A crossing", size.pick(10, 1), jamLimit, plan, func(t *trial) {
		for _, sign := range []float64{1, -1} {
			t.scatter(120, rect(4*sign, -2, 14*sign, 2), t.leaveBy(rect(-15*sign, -2, -16*sign, 2)))
			t.scatter(120, rect(-2, 4*sign, 2, 14*sign), t.leaveBy(rect(-2, -15*sign, 2, -16*sign)))
		}
	})
}

// Junction has three corridors 1.5 m wide that meet in a T. From each, 20 people go to each of the others.
func Junction(size Size) (Series, error) {
	plan := outline(-14, 0, -0.75, 0, -0.75, -14, 0.75, -14, 0.75, 0, 14, 0, 14, 1.5, -14, 1.5)
	return timeSeeds("A T-junction", size.pick(50, 2), jamLimit, plan, func(t *trial) {
		ends := []crowd.Goal{t.leaveBy(rect(-14, 0, -13, 1.5)), t.leaveBy(rect(13, 0, 14, 1.5)), t.leaveBy(rect(-0.75, -14, 0.75, -13))}
		for i, arm := range []crowd.Area{rect(-12, 0, -2, 1.5), rect(2, 0, 12, 1.5), rect(-0.75, -12, 0.75, -2)} {
			t.scatter(20, arm, ends[(i+1)%3])
			t.scatter(20, arm, ends[(i+2)%3])
		}
	})
}

// twoWay sends as many people of each radius each way between two rooms, through a passage 2 m long.
func twoWay(name string, size Size, width float64, each int, radii ...float64) (Series, error) {
	high := float64(width / 2)
	plan := outline(-10, -5, 0, -5, 0, -high, 2, -high, 2, -5, 12, -5, 12, 5, 2, 5, 2, high, 0, high, 0, 5, -10, 5)
	return timeSeeds(name, size.pick(50, 2), jamLimit, plan, func(t *trial) {
		east, west := t.leaveBy(rect(11, -5, 12, 5)), t.leaveBy(rect(-10, -5, -9, 5))
		for _, radius := range radii {
			_, errEast := t.Scatter(each, rect(-8, -5, -1, 5), crowd.AgentDef{Goal: east, Radius: radius})
			_, errWest := t.Scatter(each, rect(3, -5, 10, 5), crowd.AgentDef{Goal: west, Radius: radius})
			t.note(errEast)
			t.note(errWest)
		}
	})
}

// Passage sends 50 against 50 through a passage 0.8 m wide, in which two can just pass.
func Passage(size Size) (Series, error) {
	return twoWay("Both ways through 0.8 m", size, 0.8, 50, 0.15)
}

// NarrowPassage does so through one 0.5 m wide, in which they cannot, so that one side must back out.
func NarrowPassage(size Size) (Series, error) {
	return twoWay("Both ways through 0.5 m", size, 0.5, 50, 0.15)
}

// MixedPassage sends 48 against 48 through 0.8 m, with radii of 0.15 to 0.25 m, so that only some can pass each other.
func MixedPassage(size Size) (Series, error) {
	return twoWay("Both ways with mixed sizes", size, 0.8, 16, 0.25, 0.2, 0.15)
}

// Bystanders has a walker meet people who stand: one in the middle of a corridor 1 m wide, and beyond it two who are
// 0.7 m apart. The walk takes 9 s without them.
func Bystanders(size Size) (Series, error) {
	const limit = 20
	plan := outline(-3, -0.5, 2, -0.5, 2, -5, 11, -5, 11, 5, 2, 5, 2, 0.5, -3, 0.5)
	series := Series{Name: "People who stand in the way", XLabel: "seed", YLabel: "time to get by (s)"}
	for seed := 1; seed <= size.pick(50, 5); seed++ {
		seconds, err := run(plan, seed, func(t *trial) float64 {
			for _, at := range loop(0, 0, 6, -0.35, 6, 0.35) {
				t.add(at, crowd.AgentDef{})
			}
			t.add(physics.V(-2, 0), crowd.AgentDef{Goal: t.leaveBy(rect(10, -5, 11, 5)), Speed: 1.34})
			if t.until(2*limit, nil); t.Evacuated().Count == 0 {
				return t.Time()
			}
			return t.Evacuated().Last
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{X: float64(seed), Measured: seconds, High: limit})
	}
	return series, nil
}
