package rimea

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// The tests in this file are of crowds at doors and bottlenecks.

// doors is test 9, with the exits drawn in each of three places.
func doors(r *Result, size Size) error {
	var curves []Curve
	var fours []float64
	for _, place := range []struct{ file, name string }{{"09", "beyond"}, {"09-doorway", "in"}, {"09-inside", "before"}} {
		room := file(place.file).set("count", 1000, size.pick(1000, 300))
		four, err := room.evacuate(1)
		if err != nil {
			return err
		}
		two, err := room.set("shut", false, true).evacuate(1)
		if err != nil {
			return err
		}
		r.within(fmt.Sprintf("Exits %s the doors: time with two doors over four (%.0f s, %.0f s)", place.name, two.seconds(), four.seconds()),
			two.seconds()/four.seconds(), 1.6, 2.4)
		curves = append(curves, departures("exits "+place.name+" the doors", four.left), departures("", two.left))
		fours = append(fours, four.seconds())
	}
	r.within("Longest of the three times with four doors over the shortest", slices.Max(fours)/slices.Min(fours), 1, 1.2)
	r.chart("Four doors (left) and two (right)", "time (s)", "people out", curves...)
	return nil
}

// bottlenecks is test 12.
func bottlenecks(r *Result, size Size) error {
	seeds, long := size.pick(10, 2), file("12-long")
	var times []float64
	for _, v := range []variant{file("12-short"), long} {
		seconds, err := v.mean(seeds, (*record).seconds)
		if err != nil {
			return err
		}
		times = append(times, seconds)
	}
	r.rising("Time through a bottleneck 0.2 and 5 m long (s)", times...)

	var c Curve
	for _, w := range []struct {
		width     float64
		low, high string
	}{{0.8, "4.6", "5.4"}, {1, "4.5", "5.5"}, {1.2, "4.4", "5.6"}} {
		flow, err := long.replace("4.5", w.low).replace("5.5", w.high).mean(size.pick(10, 1), func(rec *record) float64 { return rec.firstLine.Rate() })
		if err != nil {
			return err
		}
		c.add(w.width, flow)
	}
	r.rising("Flow at widths of 0.8, 1 and 1.2 m (people a second)", c.Measured...)
	r.chart("Flow against width", "width (m)", "people a second", c)
	return secondBottleneck(r)
}

// secondBottleneck compares the densities in the 2 by 3 m before each of two bottlenecks.
func secondBottleneck(r *Result) error {
	const jam = 2 // people per m²
	rec, err := file("12-two").evacuate(1)
	if err != nil {
		return err
	}
	before := func(label string, x float64) Curve {
		area, c := crowd.Rect(physics.V(x-2, 3.5), physics.V(x, 6.5)), Curve{Label: label, Joined: true}
		last := rec.left[len(rec.left)-1]
		for i, frame := range rec.frames(func(s sample) bool { return area.Contains(s.Position) }) {
			c.add(last.track[i].time, float64(len(frame))/area.Size())
		}
		return c
	}
	first, second := before("first", 10), before("second", 20.2)
	r.falling("Greatest density before the first of two, and the second (people per m²)", slices.Max(first.Measured), slices.Max(second.Measured))
	r.within("No jam at the second: greatest density (people per m²)", slices.Max(second.Measured), 0, jam)
	r.chart("Density before two bottlenecks", "time (s)", "people per m²", first, second)
	return nil
}
