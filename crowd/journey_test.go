package crowd_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func TestAWaitTakesItsTime(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 22, 4)})
	wait := f.goal(f.Wait(crowd.Distribution{Mean: 7}, f.leaveBy(rect(21, 0, 22, 4))))
	body := f.add(v(1, 2), crowd.AgentDef{Goal: f.goal(f.Via(v(11, 2), 0.5, wait)), Speed: 1})
	if f.run(13); !f.agent(body).Waiting || f.agent(body).Goal != wait || f.agent(body).Velocity != v(0, 0) {
		t.Errorf("at 13 s it is %+v", f.agent(body))
	}
	wantNear(t, "the time", f.evacuate(40), 20+7, 0.6)
}

func TestASplitKeepsItsShares(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 20, 20)})
	var shares []crowd.Share
	for i, share := range []float64{5, 0, 3, 2} {
		shares = append(shares, crowd.Share{Goal: f.leaveBy(rect(19, 5*float64(i), 20, 5*float64(i)+4)), Share: share})
	}
	f.scatter(100, rect(0, 0, 8, 20), crowd.AgentDef{Goal: f.goal(f.Via(v(10, 10), 3, f.goal(f.Split(shares...))))})
	f.evacuate(120)
	for i, s := range shares {
		wantNear(t, fmt.Sprint("the count at exit ", i), float64(f.Evacuated(crowd.Exit(i)).Count), 10*s.Share, 0)
	}
	wantError(t, second(f.Split()), physics.ErrInvalid, "no share")
}

func TestACounterServesInTurn(t *testing.T) {
	const people, service = 30, 4.0
	for name, c := range map[string]struct {
		area crowd.Area
		line []crowd.Vec
	}{
		"straight": {rect(0, 0, 30, 10), []crowd.Vec{v(3, 5), v(23, 5)}},
		"short":    {rect(0, 0, 30, 10), []crowd.Vec{v(3, 5), v(6, 5)}},
		"snaking": {
			with(rect(0, 0, 30, 10), rect(3, 5.5, 9, 5.55), rect(4, 6.5, 10, 6.55), rect(2.95, 5.5, 3, 7.5), rect(3, 7.5, 10, 7.55)),
			[]crowd.Vec{v(3, 5), v(9.5, 5), v(9.5, 6), v(3.5, 6), v(3.5, 7), v(11, 7)},
		},
	} {
		f := newCrowd(t, crowd.Config{Area: c.area})
		out := f.leaveBy(rect(0, 0, 1, 10))
		f.scatter(people, rect(24, 0, 30, 10), crowd.AgentDef{Goal: f.goal(f.Queue(crowd.QueueDef{Line: c.line, Service: crowd.Distribution{Mean: service}}, out))})
		var joined, served []physics.Body
		for ; f.Len() > 0 && f.Time() < 400; f.run(dt) {
			for _, a := range f.AppendAgents(nil) {
				if a.Waiting && !slices.Contains(joined, a.Body) {
					joined = append(joined, a.Body)
				}
				if a.Goal == out && !slices.Contains(served, a.Body) {
					served = append(served, a.Body)
					wantNear(t, name+": the distance from the counter", a.Position.Sub(c.line[0]).Len(), 0, 0.5)
				}
			}
		}
		wantNear(t, name+": those served", float64(len(served)), people, 0)
		for turn, body := range served { // two who join side by side may change places
			wantNear(t, fmt.Sprint(name, ": the turn of ", body), float64(turn), float64(slices.Index(joined, body)), 1)
		}
		// Stepping up takes at most two seconds.
		wantNear(t, name+": the seconds for each", 1/f.Evacuated().Rate(), service+1, 1)
	}
}

func TestALineClosesUpWhenSomeoneLeavesIt(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 12, 6), rect(6, 4, 7, 5))})
	till := f.goal(f.Queue(crowd.QueueDef{Line: []crowd.Vec{v(1, 3), v(9, 3)}, Spacing: 1, Service: crowd.Distribution{Mean: 1000}}, 0))
	bodies := f.scatter(5, rect(9, 0, 12, 6), crowd.AgentDef{Goal: till})
	f.run(25)
	slices.SortFunc(bodies, func(a, b physics.Body) int { return int(math.Round(f.agent(a).Position.X - f.agent(b).Position.X)) })
	f.must(f.world.Remove(bodies[0]))
	f.must(f.SetGoal(bodies[2], f.goal(f.ToPoint(v(11, 1)))))
	f.run(15)
	for place, body := range []physics.Body{bodies[1], bodies[3], bodies[4]} {
		wantNear(t, fmt.Sprint("the distance from place ", place), f.agent(body).Position.Sub(v(1+float64(place), 3)).Len(), 0, 0.3)
	}
	wantError(t, second(f.Queue(crowd.QueueDef{Line: []crowd.Vec{v(5, 4.5), v(9, 4.5)}}, 0)), crowd.ErrUnreachable, "a wall crosses")
	wantError(t, second(f.Queue(crowd.QueueDef{Line: []crowd.Vec{v(5, 4.5)}}, 0)), physics.ErrDegenerate, "Line")
}

func TestPeopleFollowTheirDistributions(t *testing.T) {
	const n = 4000
	for _, c := range []struct {
		speeds                  crowd.Distribution
		mean, deviation, median float64
	}{
		{crowd.Distribution{Mean: 1.2}, 1.2, 0, 1.2},
		{crowd.Under30.Speeds(), 1.095, 1.03 / math.Sqrt(12), 1.095},
		{crowd.Distribution{Kind: crowd.Normal, Mean: 1.3, Deviation: 0.25}, 1.3, 0.25, 1.3},
		{crowd.Distribution{Kind: crowd.Normal, Mean: 1, Deviation: 0.5, Min: 1}, 1 + 0.5*math.Sqrt(2/math.Pi), 0.5 * math.Sqrt(1-2/math.Pi), 1 + 0.5*0.6745},
		{crowd.Distribution{Kind: crowd.LogNormal, Mean: 2, Deviation: 1, Min: 0.01}, 2, 1, 2 / math.Sqrt(1.25)},
		{crowd.Distribution{Kind: crowd.Exponential, Mean: 2, Min: 0.01}, 2.01, 2, 0.01 + 2*math.Ln2},
	} {
		f := newCrowd(t, crowd.Config{})
		f.scatter(n, rect(0, 0, 100, 100), crowd.AgentDef{Speeds: c.speeds})
		var speeds []float64
		var sum, squares float64
		for _, a := range f.AppendAgents(nil) {
			speeds, sum, squares = append(speeds, a.Speed), sum+a.Speed, squares+(a.Speed-c.mean)*(a.Speed-c.mean)
		}
		slices.Sort(speeds)
		within := 5*c.deviation/math.Sqrt(n) + 1e-9
		wantNear(t, fmt.Sprint("the mean of ", c.speeds), sum/n, c.mean, within)
		wantNear(t, fmt.Sprint("the deviation of ", c.speeds), math.Sqrt(squares/n), c.deviation, within)
		wantNear(t, fmt.Sprint("the median of ", c.speeds), speeds[n/2], c.median, within)
	}
}

// A source that is always full must not favour those who fit into its gaps.
func TestACrowdedSourceKeepsItsDistributions(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 6, 3)})
	f.must(second(f.AddSource(crowd.SourceDef{Area: rect(0, 0, 1.5, 3), Rate: 100, Limit: 300, Agent: crowd.AgentDef{
		Goal: f.leaveBy(rect(5, 0, 6, 3)), Radii: crowd.Distribution{Kind: crowd.Uniform, Min: 0.1, Max: 0.3}, Delay: 0.1, Delays: crowd.Distribution{Kind: crowd.Uniform, Max: 0.2},
	}})))
	radii, sum := map[physics.Body]float64{}, 0.0
	for ; f.Evacuated().Count < 300 && f.Time() < 600; f.run(0.5) {
		for _, a := range f.AppendAgents(nil) {
			radii[a.Body], sum = a.Radius, sum+a.Radius-radii[a.Body]
		}
	}
	wantNear(t, "the mean radius", sum/300, 0.2, 0.01)
}

func TestBadDistributionsAreRefused(t *testing.T) {
	f := newCrowd(t, crowd.Config{})
	for mention, def := range map[string]crowd.AgentDef{
		"only one":     {Speed: 1, Speeds: crowd.Over50.Speeds()},
		"needs a Kind": {Speeds: crowd.Distribution{Mean: 1, Deviation: 0.1}},
		"Speeds.Min":   {Speeds: crowd.AgeGroup(9).Speeds()},
		"Speeds.Mean":  {Speeds: crowd.Distribution{Min: 1, Max: 2}},
		"Radii.Max":    {Radii: crowd.Distribution{Kind: crowd.Uniform, Min: 0.3, Max: 0.2}},
		"is uniform":   {Delays: crowd.Distribution{Kind: crowd.Uniform, Mean: 3}},
		"log-normal":   {Delays: crowd.Distribution{Kind: crowd.LogNormal, Deviation: 3}},
	} {
		wantError(t, second(f.Add(v(0, 0), def)), physics.ErrInvalid, mention)
	}
}

func TestThingsCanBeRemoved(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 20, 2)})
	west, east := f.exit(rect(0, 0, 1, 2)), f.exit(rect(19, 0, 20, 2))
	out := f.goal(f.ToExits(west, east))
	tour := f.goal(f.Via(v(3, 1), 1, out))
	source, err := f.AddSource(crowd.SourceDef{Area: rect(4, 0, 5, 2), Rate: 1, Agent: crowd.AgentDef{Goal: tour, Speed: 1}})
	f.must(err)
	first, _ := f.AddLine(v(2, 0), v(2, 2))
	last, _ := f.AddLine(v(10, 2), v(10, 0))
	f.must(f.AddSlowZone(rect(8, 0, 18, 2), 0.01))
	f.run(10.5)
	wantError(t, f.RemoveGoal(out), physics.ErrInvalid, "goal 2 leads to goal 1")
	wantError(t, f.RemoveGoal(tour), physics.ErrInvalid, "source 0")

	left, inside := f.Evacuated(west).Count, f.Len()
	for range 2 { // a number that was removed stays stale, also when others have been made
		for _, err := range []error{f.RemoveSource(source), f.RemoveExit(west), f.RemoveLine(first), f.RemoveSlowZone(0)} {
			if (err == nil) != (f.Time() < 11) {
				t.Errorf("at %.1f s a removal gives %v", f.Time(), err)
			}
		}
		f.exit(rect(0, 0, 1, 2))
		f.evacuate(45)
	}
	if left == 0 || left+inside != 10 || f.Evacuated().Count != 10 || f.Evacuated(east).Count != inside || f.Flow(last).Count != inside || f.Flow(first) != (crowd.Tally{}) {
		t.Errorf("%d had left and %d not; now %+v, and the line has %+v", left, inside, f.Evacuated(), f.Flow(last))
	}

	walker := f.add(v(10, 1), crowd.AgentDef{Goal: tour})
	f.must(f.RemoveGoal(tour))
	if f.run(1); f.goal(f.ToPoint(v(1, 1))) == tour || f.agent(walker).Goal != 0 || f.agent(walker).Position != v(10, 1) {
		t.Errorf("without its goal the walker is %+v", f.agent(walker))
	}
	wantError(t, f.SetGoal(walker, tour), physics.ErrStale, "goal 2")
}

func TestGoalsThatComeAndGoLeaveNothingBehind(t *testing.T) {
	f := newCrowd(t, crowd.Config{})
	body, size := f.add(v(0, 0), crowd.AgentDef{}), 0
	for i := range 70_000 { // more than there may be at once
		goal := f.goal(f.ToPoint(v(1, 1)))
		f.must(f.SetGoal(body, goal))
		if f.must(f.RemoveGoal(goal)); i == 0 {
			size = len(f.AppendSnapshot(nil))
		}
	}
	wantNear(t, "the size of a snapshot", float64(len(f.AppendSnapshot(nil))), float64(size), 0)
}
