package wiretest

// Crowd maps the snapshot of a crowd. Of its world it takes the settings and the bodies, which a crowd reads.
func Crowd(snapshot []byte) *Map {
	m := newMap(snapshot)
	m.section("CLCK")
	m.f64("unit time widest")
	m.take(opaque, 8, "steps noise random")
	m.take(code, 4, "budget")
	m.floor()
	m.places()
	m.goals()
	m.people()
	m.section("WRLD")
	m.at += headerSize
	m.end = m.at
	m.config()
	m.bodies()
	m.Whole = m.Whole && m.at == m.end
	return m
}

func (m *Map) area(name string) {
	loop := func() { m.list(name+"Corners", func() { m.f64(name + "X " + name + "Y") }) }
	m.list(name+"Polygons", func() {
		holes := int(int32(m.take(count, 4, name+"Holes")))
		loop()
		m.repeat(holes, loop)
	})
}

func (m *Map) body() {
	m.index("body")
	m.take(opaque, 4, "generation")
}

func (m *Map) floor() {
	if m.section("FLOR"); !m.flag("present") {
		return
	}
	m.f64("cell")
	m.area("floor")
	m.index("lastObstacle")
	m.list("obstacles", func() {
		m.index("number")
		m.body()
		m.area("obstacle")
	})
}

func (m *Map) places() {
	tally := func() {
		m.take(code, 8, "count back")
		m.f64("first last")
	}
	m.section("PLAC")
	m.list("exits", func() {
		m.area("exit")
		tally()
	})
	m.list("slowZones", func() {
		m.area("slow")
		m.f64("factor")
	})
	m.list("lines", func() {
		m.f64("fromX fromY toX toY")
		tally()
	})
}

func (m *Map) goals() {
	m.section("GOAL")
	m.list("goals", func() {
		m.take(code, 1, "kind")
		m.f64("x y within")
		m.index("next")
		m.take(opaque, 4, "moves")
		m.list("exits", func() { m.index("exit") })
		if m.take(opaque, 1, "clearance") != 0 {
			m.flag("stale")
			m.f64("fieldX fieldY")
			m.list("costs", func() { m.f32("cost") })
		}
	})
	if m.index("rebuilt"); m.flag("rebuilding") {
		m.f64("newX newY")
		m.list("newCosts", func() { m.f32("newCost") })
		m.list("front", func() {
			m.index("node")
			m.f32("nodeCost")
		})
	}
}

func (m *Map) people() {
	m.section("SRCS")
	m.list("sources", func() {
		m.area("source")
		m.f64("rate due radius speed deviation delay push mass")
		m.take(opaque, 8, "data")
		m.index("goal")
		m.take(opaque, 4, "left")
	})
	m.section("AGNT")
	m.list("agents", func() {
		m.body()
		m.f64("radius speed start")
		m.f32("wantedX wantedY headingX headingY push waver stalled best")
		m.take(opaque, 4, "moves")
		m.index("goal")
		m.flag("settled")
	})
}
