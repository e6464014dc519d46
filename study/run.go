package study

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
)

const progressSeconds = 60

// stepsIn returns the whole number of steps, at least one, that comes nearest to a time.
func stepsIn(seconds, dt float64) int { return int(max(1, min(math.Round(seconds/dt), math.MaxInt32))) }

// runSeed gives the result of one run.
func (b *batch) runSeed(ctx context.Context, index, workers int) (*Result, error) {
	seed := b.Seed + uint64(index)
	sim, err := b.Scenario.Start(scene.Options{Seed: seed, Workers: workers})
	if err != nil {
		return nil, err
	}
	defer sim.Close()
	if sim.Crowd == nil {
		return nil, ErrNoCrowd
	}
	var trajectory FrameWriter
	if index == 0 {
		trajectory = b.Trajectory
	}
	o, dt := newObserver(sim), sim.Setup.Dt
	for {
		step := sim.Steps()
		seconds, isFrame := float64(float64(step)*dt), step%max(b.FrameEvery, 1) == 0
		if err := o.observe(isFrame); err != nil {
			return nil, err
		}
		if isFrame && trajectory != nil {
			if err := trajectory.WriteFrame(sim); err != nil {
				return nil, err
			}
		}
		if sim.Crowd.Len() == 0 && !sim.PeopleToCome() || seconds+float64(dt/2) > b.limit() {
			break
		}
		if step%stepsIn(progressSeconds, dt) == 0 {
			b.report(seed, seconds, sim.Crowd.Len())
		}
		if err := b.stopped(ctx, index); err != nil {
			return nil, err
		}
		if err := sim.Step(); err != nil {
			return nil, err
		}
	}
	if picture, ok := trajectory.(interface{ Finish(*scene.Simulation) error }); ok {
		if err := picture.Finish(sim); err != nil {
			return nil, err
		}
	}
	return &Result{Version: version(), Inputs: b.inputs(sim), Plan: o.plan, Runs: []Run{o.run(seed)}, Cells: o.maps.finish()}, nil
}

// observer measures one run. It changes nothing in it.
type observer struct {
	sim         *scene.Simulation
	plan        Plan
	exits       map[crowd.Exit]int // Their places in the plan and in uses.
	uses        []ExitUse
	roster      roster
	maps        *mapper
	sampleEvery int
	agents      []crowd.Agent // Scratch.
}

func newObserver(sim *scene.Simulation) *observer {
	o := &observer{sim: sim, sampleEvery: stepsIn(sampleSeconds, sim.Setup.Dt)}
	o.plan, o.exits = planOf(sim)
	o.uses = make([]ExitUse, len(o.plan.Exits))
	for id, i := range o.exits {
		exit := o.plan.Exits[i]
		o.uses[i] = ExitUse{Name: sim.ExitName(id), Center: pointOf(exit.Outline.bounds().Center()), Floor: exit.Floor}
	}
	o.maps = newMapper(o.plan.Floors, float64(o.sampleEvery)*sim.Setup.Dt)
	return o
}

// observe looks at the simulation at the start, and after each step.
func (o *observer) observe(isFrame bool) error {
	o.roster.noteDepartures(o.sim.Crowd.Departures())
	o.roster.update(o.sim, isFrame)
	for _, d := range o.sim.Crowd.Departures() {
		i, ok := o.exits[d.Exit]
		if !ok {
			return fmt.Errorf("someone left by exit %d, which was not there at the start", d.Exit+1)
		}
		o.uses[i].add(thousandths(d.Time))
	}
	if step := o.sim.Steps(); step%o.sampleEvery == 0 {
		o.agents = o.sim.Crowd.AppendAgents(o.agents[:0])
		for _, a := range o.agents {
			jammed := step > 0 && inJam(a) // Everyone starts at rest.
			if jammed {
				o.roster.noteJam(a.Body)
			}
			floor, at := locate(o.sim, a.Position)
			o.maps.add(floor, at, jammed)
		}
		o.maps.endSample()
	}
	return nil
}

// add counts someone who leaves. The crowd's own tally would be lost if the exit were removed.
func (e *ExitUse) add(time float64) {
	if e.Count == 0 {
		e.First = time
	}
	e.Count, e.First, e.Last = e.Count+1, min(e.First, time), max(e.Last, time)
	e.Flow = thousandths(crowd.Tally{Count: e.Count, First: e.First, Last: e.Last}.Rate())
	for len(e.BySecond) <= secondOf(time) {
		e.BySecond = append(e.BySecond, 0)
	}
	e.BySecond[secondOf(time)]++
}

// secondOf returns k for a time after k and up to k+1 seconds.
func secondOf(time float64) int { return max(0, int(math.Ceil(time))-1) }

// jamShare is the share of their free speed below which someone is in a jam.
const jamShare = 0.25

func inJam(a crowd.Agent) bool {
	return a.Goal != 0 && !a.Settled && !a.Waiting && a.Velocity.Len() < jamShare*a.Speed
}

// run sums up at the end.
func (o *observer) run(seed uint64) Run {
	people := o.sim.Crowd
	out := people.Evacuated()
	run := Run{Seed: seed, Agents: o.roster.entered, Evacuated: out.Count, Seconds: thousandths(out.Last), ToCome: o.sim.PeopleToCome(), Exits: o.uses}
	o.roster.update(o.sim, true)
	for _, a := range people.AppendAgents(o.agents[:0]) {
		floor, at := locate(o.sim, a.Position)
		run.Remaining = append(run.Remaining, Person{ID: o.roster.id(a.Body), X: thousandths(at.X), Y: thousandths(at.Y), Floor: floor})
	}
	sortByID(run.Remaining)
	run.Removed = run.Agents - run.Evacuated - len(run.Remaining)
	if run.TimedOut = len(run.Remaining) > 0 || run.ToCome; run.TimedOut {
		run.Seconds = thousandths(people.Time())
	}
	for line, name := range o.sim.Lines() {
		t := people.Flow(line)
		run.Lines = append(run.Lines, LineUse{
			Name: cmp.Or(name, fmt.Sprint("line ", len(run.Lines)+1)), Forward: t.Count, Back: t.Back,
			First: thousandths(t.First), Last: thousandths(t.Last), Flow: thousandths(t.Rate()),
		})
	}
	run.MeanJam = thousandths(float64(o.roster.jams) * o.maps.interval / float64(max(run.Agents, 1)))
	run.LongestJam = thousandths(float64(o.roster.mostJams) * o.maps.interval)
	return run
}
