package physics_test

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/physics"
)

// ledger holds the pairs that have begun and not ended.
type ledger map[ledgerEntry]bool

type ledgerEntry struct {
	a, b   physics.Shape
	sensor bool
}

func (m *model) centers() map[physics.Body]vec {
	centers := map[physics.Body]vec{}
	for _, b := range m.live.bodies {
		centers[b] = m.world.centerOf(b)
	}
	return centers
}

// account checks a step's events, given where the centres of mass were before it.
func (m *model) account(centers map[physics.Body]vec) {
	e, twin := m.world.Events(), m.twin.Events()
	if !slices.Equal(e.Began, twin.Began) || !slices.Equal(e.Ended, twin.Ended) || !slices.Equal(e.Hits, twin.Hits) ||
		!slices.Equal(e.SensorBegan, twin.SensorBegan) || !slices.Equal(e.SensorEnded, twin.SensorEnded) ||
		!slices.Equal(e.Woke, twin.Woke) || !slices.Equal(e.Slept, twin.Slept) || !slices.Equal(e.Moved, twin.Moved) ||
		!slices.Equal(e.Broken, twin.Broken) || !slices.Equal(e.Emitted, twin.Emitted) || !slices.Equal(e.Removed, twin.Removed) ||
		!slices.Equal(e.Halted, twin.Halted) {
		m.t.Fatalf("the events are\n%+v, but the twin's are\n%+v", e, twin)
	}
	m.world.wantFinite("an event", fmt.Sprint(e.Hits, e.Broken, e.Removed))
	m.enter(e.Began, false, true)
	m.enter(e.Ended, false, false)
	m.enter(e.SensorBegan, true, true)
	m.enter(e.SensorEnded, true, false)
	m.checkHalted(e.Halted, centers)
	m.checkLedger()
	m.checkSensors(e)
}

func (m *model) enter(touches []physics.Touch, sensor, begins bool) {
	for _, touch := range touches {
		entry := ledgerEntry{touch.A.Shape, touch.B.Shape, sensor}
		if m.open[entry] == begins {
			m.t.Fatalf("%+v is out of turn: it begins %v", entry, begins)
		}
		if m.open[entry] = true; !begins {
			delete(m.open, entry)
		}
	}
}

func (m *model) checkHalted(halted []physics.Body, centers map[physics.Body]vec) {
	m.halts += len(halted)
	for _, b := range halted {
		def, alive := m.world.BodyDef(b)
		if !alive {
			continue
		}
		mass, _ := m.world.Mass(b)
		if moved := m.world.centerOf(b).Sub(centers[b]).Len(); !def.Disabled || def.Velocity != (vec{}) || def.Spin != 0 ||
			m.world.Stats().InnerSteps == 1 && moved > relativeRounding*largest(centers[b], mass.Center) {
			m.t.Fatalf("%v was halted, but has moved by %g and is %+v", b, moved, def)
		}
	}
}

// checkLedger wants the open pairs of live shapes to be just those that Contacts and SensorOverlaps list.
func (m *model) checkLedger() {
	listed := ledger{}
	for _, b := range m.live.bodies {
		for c := range m.world.Contacts(b) {
			if c.A.Shape.Index() < c.B.Shape.Index() {
				listed[ledgerEntry{a: c.A.Shape, b: c.B.Shape}] = true
			}
		}
	}
	for _, sensor := range m.live.shapes {
		for visitor := range m.world.SensorOverlaps(sensor) {
			listed[ledgerEntry{sensor, visitor, true}] = true
		}
	}
	for entry := range m.open {
		_, aliveA := m.world.ShapeInfo(entry.a)
		if _, aliveB := m.world.ShapeInfo(entry.b); aliveA && aliveB && !listed[entry] {
			m.t.Fatalf("%+v has not ended, but is not listed", entry)
		}
		delete(listed, entry)
	}
	if len(listed) > 0 {
		m.t.Fatalf("these are listed, but never began: %+v", listed)
	}
}

// checkSensors allows for the step's last acts, which come after the sensors: emitting and disabling.
func (m *model) checkSensors(e physics.Events) {
	emitted := func(x exhibit) bool {
		return slices.ContainsFunc(e.Emitted, func(born physics.Emission) bool { return born.Body == x.Body })
	}
	sensed := slices.DeleteFunc(m.world.exhibits(), func(x exhibit) bool {
		return x.disabled && !slices.Contains(e.Halted, x.Body) || emitted(x) && m.world.Stats().InnerSteps == 1
	})
	for i := range sensed { // one that an earlier inner step emitted has been sensed, and one from the last has not
		sensed[i].tame = sensed[i].tame && !emitted(sensed[i])
	}
	for _, sensor := range sensed {
		if !sensor.Sensor {
			continue
		}
		var want []candidate[physics.Shape]
		for _, x := range sensed {
			if x.Sensor || x.Body == sensor.Body || x.static && sensor.static || !filtersMeet(sensor.Filter, x.Filter) {
				continue
			}
			for image := range m.world.images(x) {
				want = image.appendIfOverlaps(want, sensor)
			}
		}
		wantFound(m.world, "SensorOverlaps", unranked(m.world.SensorOverlaps(sensor.shape)), want, everything)
	}
}
