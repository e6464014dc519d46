package rimea

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/crowd"
)

// The tests in this file are of people who have room to do as they were set to.

// walker is test 1.
func walker(r *Result, _ Size) error {
	const length, speed, least, most = 40, 1.33, 26, 34
	rec, err := file("01").evacuateSampling(1, 40)
	if err != nil {
		return err
	}
	r.within("Time for 40 m at 1.33 m/s (s)", rec.seconds(), least, most)
	c := Curve{Label: "measured", Theory: "1.33 m/s"}
	for _, s := range rec.people[0].track {
		c.add(s.time, s.Position.X)
		c.Expected = append(c.Expected, speed*s.time)
		c.accept(s.time*length/most, s.time*length/least)
	}
	r.chart("One walker", "time (s)", "distance (m)", c)
	return nil
}

// upStairs is test 2.
func upStairs(r *Result, _ Size) error { return stairs(r, "02", "Up stairs", 0.6) }

// downStairs is test 3.
func downStairs(r *Result, _ Size) error { return stairs(r, "03", "Down stairs", 0.8) }

func stairs(r *Result, name, title string, speed float64) error {
	const slope, rise, leeway, plotted = 10, 6, 0.05, 20
	rec, err := file(name).evacuateSampling(1, 1)
	if err != nil {
		return err
	}
	flight := slices.Concat(rec.frames(rec.onStairs)...)
	if len(flight) == 0 {
		return fmt.Errorf("nobody was on the stairs of scene %s", name)
	}
	low, high := (1-leeway)*speed, (1+leeway)*speed
	r.within(fmt.Sprintf("Speed along the slope, set to %g (m/s)", speed), slope/(flight[len(flight)-1].time-flight[0].time), low, high)
	c := Curve{Label: "measured", Theory: fmt.Sprintf("%g m/s", speed)}
	for i := 0; i < len(flight); i += plotted {
		seconds := flight[i].time - flight[0].time
		c.add(seconds, math.Abs(flight[i].Height-flight[0].Height)*slope/rise)
		c.Expected = append(c.Expected, speed*seconds)
		c.accept(low*seconds, high*seconds)
	}
	r.chart(title, "time on the stairs (s)", "distance along the slope (m)", c)
	return nil
}

// delays is test 5. The file's people have delays of 10, 20 and so on.
func delays(r *Result, _ Size) error {
	const moved, leeway = 0.05, 0.5
	rec, err := file("05").evacuateSampling(1, 1)
	if err != nil {
		return err
	}
	c := Curve{Label: "measured", Theory: "as set"}
	var late []float64
	for i, p := range rec.people {
		delay := float64(10 * (i + 1))
		first := slices.IndexFunc(p.track, func(s sample) bool { return s.Position.Sub(p.track[0].Position).Len() > moved })
		seconds := p.track[max(first, 0)].time
		c.add(delay, seconds)
		c.Expected, late = append(c.Expected, delay), append(late, seconds-delay)
	}
	least, most := slices.Min(late), slices.Max(late)
	r.row("First 5 cm of movement, less the delay (s)", list(least)+" to "+list(most), "-0.5 to 0.5", least >= -leeway && most <= leeway)
	r.chart("Reaction times", "delay (s)", "first movement (s)", c)
	return nil
}

// ageGroup is test 7. A person's speed is the median along their way.
func ageGroup(r *Result, _ Size) error {
	const (
		leeway   = 0.03
		critical = 0.188 // Kolmogorov and Smirnov's distance at the 5% level, for 50 values
	)
	rec, err := file("07").evacuate(1)
	if err != nil {
		return err
	}
	var speeds []float64
	for _, p := range rec.people {
		own := make([]float64, len(p.track))
		for i, s := range p.track {
			own[i] = s.velocity.Len()
		}
		slices.Sort(own)
		speeds = append(speeds, own[len(own)/2])
	}
	slices.Sort(speeds)
	set, count, distance := crowd.Over50.Speeds(), float64(len(speeds)), 0.0
	c := Curve{Label: "measured", Theory: "as set"}
	for i, speed := range speeds {
		share := min(max((speed-set.Min)/(set.Max-set.Min), 0), 1)
		distance = max(distance, float64(i+1)/count-share, share-float64(i)/count)
		c.add(speed, float64(i+1)/count)
		c.Expected = append(c.Expected, share)
		c.accept(max(share-critical, 0), min(share+critical, 1))
	}
	r.within("Slowest of 50 people over 50 (m/s)", speeds[0], set.Min-leeway, set.Max+leeway)
	r.within("Fastest (m/s)", speeds[len(speeds)-1], set.Min-leeway, set.Max+leeway)
	r.within("Kolmogorov-Smirnov distance from the set distribution", distance, 0, critical)
	r.chart("Speeds of people over 50", "speed (m/s)", "share who are no faster", c)
	return nil
}
