package rimea

import "fmt"

// The tests in this file are of the ways that people take.

// corner is test 6. Someone in a wall is an error of the run.
func corner(r *Result, _ Size) error {
	const people = 20
	rec, err := file("06").run(1, 2, 100)
	if err != nil {
		return err
	}
	r.row("People who get round the corner, none through a wall", fmt.Sprint(len(rec.left)), fmt.Sprint(people), len(rec.left) == people)
	r.Plans = append(r.Plans, rec.plan("A corner", 1, together))
	return nil
}

// assignedExits is test 10. The file names people after their exits.
func assignedExits(r *Result, _ Size) error {
	const people = 23
	rec, err := file("10").evacuate(1)
	if err != nil {
		return err
	}
	right := 0
	for _, p := range rec.left {
		if p.exit == p.name {
			right++
		}
	}
	r.row("People who leave by their own exit", fmt.Sprint(right), fmt.Sprint(people), right == people)
	r.Plans = append(r.Plans, rec.plan("Assigned exits", 1, func(p *person) string { return "assigned to " + p.name }))
	return nil
}

// exitChoice is test 11, for both routings.
func exitChoice(r *Result, size Size) error {
	room := file("11").set("count", 1000, size.pick(1000, 300))
	for _, routing := range []string{"nearest", "quickest"} {
		rec, err := room.set("routing", "nearest", routing).evacuate(1)
		if err != nil {
			return err
		}
		nearer := len(rec.leftBy("nearer"))
		farther := len(rec.left) - nearer
		r.row(fmt.Sprintf("Routing `%s`: people by the nearer exit and by the farther", routing),
			fmt.Sprintf("%d, %d", nearer, farther), "most, and some", nearer > farther && farther > 0)
		r.Plans = append(r.Plans, rec.plan("Every tenth path, routing "+routing, 10, byExit))
	}
	return nil
}

// routeChoice is test 14, which prescribes no choice and asks only that it be stated.
func routeChoice(r *Result, _ Size) error {
	for _, routing := range []string{"nearest", "quickest"} {
		rec, err := file("14").set("routing", "nearest", routing).evacuate(1)
		if err != nil {
			return err
		}
		short := rec.firstLine.Count - rec.firstLine.Back
		r.row(fmt.Sprintf("Routing `%s`: people by the short way and by the long (all out in %.0f s)", routing, rec.seconds()),
			fmt.Sprintf("%d, %d", short, len(rec.left)-short), "stated", true)
		r.Plans = append(r.Plans, rec.plan("Every fifth path, routing "+routing, 5, together))
	}
	return nil
}

// crowdAtCorner is test 15.
func crowdAtCorner(r *Result, size Size) error {
	corridors, exits := file("15").set("count", 500, size.pick(500, 150)), []string{"short", "corner", "long"}
	var times [3]tally
	seeds, between := size.pick(10, 1), 0
	for seed := range seeds {
		rec, err := corridors.evacuate(seed + 1)
		if err != nil {
			return err
		}
		var curves []Curve
		var own []float64
		for i, exit := range exits {
			left := rec.leftBy(exit)
			if len(left) == 0 {
				return fmt.Errorf("nobody left by the exit %q", exit)
			}
			seconds := left[len(left)-1].end
			curves = append(curves, departures(exit, left))
			times[i].add(seconds)
			own = append(own, seconds)
		}
		if ordered(own, 1) {
			between++
		}
		if seed == 0 {
			r.chart("People out of each corridor", "time (s)", "people out", curves...)
			r.Plans = append(r.Plans, rec.plan("Every tenth path", 10, together))
		}
	}
	r.rising(fmt.Sprintf("Mean time for 44 m, the corner and 75.4 m (s), in that order on %d of %d seeds", between, seeds),
		times[0].mean(), times[1].mean(), times[2].mean())
	return nil
}
