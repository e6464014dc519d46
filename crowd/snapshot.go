package crowd

import (
	"fmt"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/wire"
)

// docs/crowds.md describes the format. Every later release must read these sections as they are
// written here: add or replace sections, and raise the version, but never change one.
const (
	snapshotMagic   = "JOSTLECR"
	snapshotVersion = 2
)

// maxTime is far above the seconds that can be stepped.
const maxTime = 1e30

func snapshotFormat() wire.Format { return wire.Format{Magic: snapshotMagic, Version: snapshotVersion} }

// AppendSnapshot appends the whole state of the crowd and of its world to buf. It allocates nothing if
// buf has room. Flow fields are part of the state, at 4 bytes a cell.
func (c *Crowd) AppendSnapshot(buf []byte) []byte {
	out := snapshotFormat().Begin(buf)
	c.saveClock(&out)
	c.saveFloor(&out)
	c.saveBuilding(&out)
	c.savePlaces(&out)
	c.saveNumbers(&out)
	c.saveGoals(&out)
	c.saveRoutes(&out)
	c.saveSources(&out)
	c.savePopulations(&out)
	c.saveAgents(&out)
	c.saveJourneys(&out)
	c.saveWalk(&out)
	out.Section("WRLD")
	out.Embed(c.world.AppendSnapshot)
	return out.Finish()
}

// Restore makes the crowd and its world what they were when a snapshot was taken of them, or of any
// others: the Config is replaced too. The same calls then give the same bits, even from the middle of
// a field's rebuild. Departures are empty until the next step.
//
// Errors wrap [physics.ErrDamagedSnapshot] or [physics.ErrNewerSnapshot], and change nothing.
func (c *Crowd) Restore(snapshot []byte) error {
	sections, err := snapshotFormat().Open(snapshot)
	if err == nil {
		err = c.staging.load(sections)
	}
	if err == nil {
		world := sections.Find("WRLD")
		err = bridge.Of(c.world).RestoreAtScale(world.Rest(), c.staging.space.unit)
	}
	if err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	c.state, c.staging = c.staging, c.state
	c.places.forget()
	c.indexPlaces()
	c.space, c.departures = spaceOf(c.world.Config()), c.departures[:0]
	c.resume(c.staging.floor, c.staging.space)
	c.staging.floor = nil
	if old := sections.Find("GOAL"); !old.Empty() {
		c.remakeFields()
	}
	return nil
}

// resume works out what follows from a state that was loaded. The floor that it replaces lends its nodes if it is alike.
func (c *Crowd) resume(old *floor, oldSpace space) {
	f := c.floor
	switch {
	case f == nil:
		return
	case old != nil && c.space == oldSpace && f.sameAs(old):
		f.nodes, f.buckets = old.nodes, old.buckets
	default:
		f.build(f.walls(&c.space))
	}
	c.zonesUnpainted = true
	for slot, flow := range c.fields {
		if len(flow.repairs) > 0 {
			c.startRepair(&c.goals[slot], flow, nil)
		}
	}
}

// load reads and checks all but the world, reusing the large arrays. The floor's nodes are left to be built.
func (s *state) load(sections wire.Sections) error {
	type part struct {
		tag  string
		load func(*wire.Reader)
	}
	var ground groundFloor
	loadGround := func(in *wire.Reader) { ground = s.loadFloor(in) }
	loadAgents := func(in *wire.Reader) { s.loadAgents(in, len(sections)) }
	// Each of these relies on the checks of the ones before it.
	parts := []part{
		{"CLCK", s.loadClock}, {"FLOR", loadGround}, {"BLDG", func(in *wire.Reader) { s.loadBuilding(in, ground) }},
		{"PLAC", s.loadPlaces}, {"NUMB", s.loadNumbers}, {"AIMS", s.loadGoals}, {"ROUT", s.loadRoutes},
		{"SRCS", s.loadSources}, {"POPS", s.loadPopulations}, {"AGNT", loadAgents}, {"TRIP", s.loadJourneys},
	}
	if old := sections.Find("GOAL"); !old.Empty() {
		parts = []part{
			{"CLCK", s.loadClock}, {"FLOR", s.loadVersion1Floor}, {"PLAC", s.loadPlaces}, {"GOAL", s.loadVersion1Goals},
			{"SRCS", s.loadVersion1Sources}, {"AGNT", loadAgents},
		}
	}
	for _, part := range append(parts, part{"WALK", s.loadWalk}) {
		in := sections.Find(part.tag)
		part.load(&in)
		if err := in.Close(); err != nil {
			return err
		}
	}
	return nil
}

// check turns the error of a call's own check into a fault of the section.
func check(in *wire.Reader, err error) {
	if err != nil {
		in.Fail(err.Error())
	}
}

func readVec(in *wire.Reader) Vec {
	return Vec{X: in.Between(-maxValue, maxValue), Y: in.Between(-maxValue, maxValue)}
}

func (s *state) saveClock(out *wire.Writer) {
	out.Section("CLCK")
	out.F64(s.space.unit, s.time, s.widest)
	out.U64(s.steps)
	out.U64(s.noiseSeed)
	out.U64(uint64(s.random))
	out.Len(s.rebuildCells)
}

func (s *state) loadClock(in *wire.Reader) {
	s.space = space{unit: in.Between(1e-6, 1e6)}
	s.time, s.widest = in.Between(0, maxTime), in.Between(0, s.space.metres(maxRadius))
	s.steps, s.noiseSeed, s.random = in.U64(), in.U64(), random(in.U64())
	s.rebuildCells = int(int32(in.U32()))
	in.Require(s.rebuildCells > 0, "the budget is not positive")
}
