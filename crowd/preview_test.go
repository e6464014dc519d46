package crowd_test

import (
	"bytes"
	"maps"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func TestARouteIsTheWayThatALoneAgentWalks(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 12, 8), rect(5, 1, 6, 7.9))})
	agent := f.add(v(1, 6), crowd.AgentDef{Goal: f.goal(f.Via(v(10, 2), 0.3, f.leaveBy(rect(11, 7, 12, 8))))})
	before := f.AppendSnapshot(nil)
	legs := f.Route(agent)
	if len(legs) != 2 || legs[1].About != "leave by exit 0" || !bytes.Equal(before, f.AppendSnapshot(nil)) {
		t.Fatalf("it changed the crowd, or the legs are %v", legs)
	}
	route := append(legs[0].Paths[0], legs[1].Paths[0]...)
	wantNear(t, "the route's end", route[len(route)-1].Y, 7, 0.15)
	for f.run(0.5); f.Len() > 0; f.run(0.5) {
		at, off := f.agent(agent).Position, 99.0
		for _, p := range route {
			off = min(off, p.Sub(at).Len())
		}
		wantNear(t, "the distance from the route", off, 0, 0.5)
	}
	if f.Route(agent) != nil || f.Route(physics.Body{}) != nil {
		t.Error("what is no agent has a route")
	}
}

func TestLinesAndSourcesAreListed(t *testing.T) {
	f := newCrowd(t, crowd.Config{})
	for _, x := range []float64{1, 2} {
		f.must(second(f.AddLine(v(x, 0), v(x, 3))))
		f.must(second(f.AddSource(crowd.SourceDef{Area: rect(0, 0, x, 1)})))
	}
	f.must(f.RemoveLine(0))
	f.must(f.RemoveSource(0))
	lines, sources := maps.Collect(f.Lines()), maps.Collect(f.Sources())
	if len(lines) != 1 || lines[1] != [2]crowd.Vec{v(2, 0), v(2, 3)} || len(sources) != 1 || sources[1].Size() != 2 {
		t.Errorf("lines %v, sources %v", lines, sources)
	}
}
