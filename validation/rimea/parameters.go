package rimea

import "fmt"

// parameters is test 8. It changes one thing at a time.
func parameters(r *Result, size Size) error {
	building := file("08")
	for _, p := range []struct {
		name, unit string
		values     []float64
		change     func(float64) variant
		want       func(string, ...float64)
	}{
		{"free speed", "m/s", []float64{0.75, 1, 1.25, 1.5}, func(x float64) variant { return building.set("speed", 1.25, x) }, r.falling},
		{"occupancy", "people a floor", []float64{20, 40, 60, 80}, func(x float64) variant { return building.set("count", 40, x) }, r.rising},
		{"reaction time", "s", []float64{0, 15, 30, 60}, func(x float64) variant { return building.set("delay", 0, x) }, r.rising},
		{"time gap", "s", []float64{0.6, 0.9, 1.2, 1.5}, func(x float64) variant {
			return building.replace(`"crowd": {`, fmt.Sprintf(`"crowd": {"time_gap": %g,`, x))
		}, r.rising},
	} {
		var c Curve
		for i := 0; i < len(p.values); i += size.pick(1, 2) {
			seconds, err := p.change(p.values[i]).mean(size.pick(5, 1), (*record).seconds)
			if err != nil {
				return err
			}
			c.add(p.values[i], seconds)
		}
		p.want(fmt.Sprintf("Time, by %s of %s %s (s)", p.name, list(c.X...), p.unit), c.Measured...)
		r.chart("Time against "+p.name, fmt.Sprintf("%s (%s)", p.name, p.unit), "evacuation time (s)", c)
	}
	rec, err := building.evacuate(1)
	if err != nil {
		return err
	}
	r.Plans = append(r.Plans, rec.plan("Every third path, by storey", 3, func(p *person) string { return fmt.Sprint("floor ", int(p.track[0].Floor)) }))
	return nil
}
