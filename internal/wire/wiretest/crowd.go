package wiretest

// Crowd maps the snapshot of a crowd. Of its world it takes the settings and the bodies, which a crowd reads.
func Crowd(snapshot []byte) *Map {
	m := newMap(snapshot)
	m.section("CLCK")
	m.f64("unit time widest")
	m.take(opaque, 8, "steps noise random")
	m.take(code, 4, "budget")
	m.floor()
	numbers := m.places()
	m.section("NUMB")
	for _, count := range numbers {
		m.index("issued")
		m.repeat(count, func() { m.index("number") })
	}
	m.tally()
	goals := m.goals()
	m.routes(len(goals))
	m.people(goals)
	m.walk()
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
	m.section("FLOR")
	present := m.flag("present")
	if present {
		m.f64("cell")
		m.area("floor")
		m.index("lastObstacle")
		m.list("obstacles", func() {
			m.index("number")
			m.body()
			m.area("obstacle")
		})
	}
	m.section("BLDG")
	m.take(code, 1, "routing")
	if m.f64("timeGap"); !present {
		return
	}
	name, first := func() { m.list("name", func() { m.take(opaque, 1, "letter") }) }, true
	m.list("floors", func() {
		name()
		if m.f64("height"); !first {
			m.area("floor")
		}
		first = false
	})
	m.list("stairs", func() {
		name()
		m.take(code, 1, "kind")
		m.index("lower")
		m.index("upper")
		m.f64("aX aY bX bY cX cY dX dY up down belt")
	})
}

func (m *Map) tally() {
	m.take(code, 8, "count back")
	m.f64("first last")
}

func (m *Map) distribution(name string) {
	m.take(code, 1, name+"Kind")
	m.f64(name + "Mean " + name + "Deviation " + name + "Min " + name + "Max")
}

// places returns the numbers of exits, slow zones and lines.
func (m *Map) places() (counts [3]int) {
	m.section("PLAC")
	m.list("exits", func() {
		counts[0]++
		m.area("exit")
		m.tally()
	})
	m.list("slowZones", func() {
		counts[1]++
		m.area("slow")
		m.f64("factor")
	})
	m.list("lines", func() {
		counts[2]++
		m.f64("fromX fromY toX toY")
		m.tally()
	})
	return counts
}

// The kinds of goal that have state in the section TRIP.
const counterGoal, pauseGoal = 4, 5

// goals returns the kind of goal in each slot.
func (m *Map) goals() []uint64 {
	kinds := []uint64{0}
	m.section("AIMS")
	m.index("issued")
	m.list("goals", func() {
		if kinds = append(kinds, 0); m.take(code, 4, "number") == 0 {
			return
		}
		kinds[len(kinds)-1] = m.take(code, 1, "kind")
		m.f64("x y within")
		m.index("next")
		m.take(opaque, 4, "moves")
		m.list("exits", func() { m.index("exit") })
		m.distribution("seconds")
		m.list("line", func() { m.f64("lineX lineY") })
		m.list("branches", func() {
			m.index("branch")
			m.f64("share")
			m.take(code, 8, "sent")
		})
	})
	return kinds
}

func (m *Map) routes(slots int) {
	costs := func(name string) { m.list(name+"s", func() { m.f32(name) }) }
	heap := func(name string) {
		m.list(name+"s", func() {
			m.index(name)
			m.f32(name + "Cost")
		})
	}
	m.section("ROUT")
	m.repeat(slots, func() {
		m.list("fields", func() {
			m.take(opaque, 1, "clearance")
			m.flag("stale")
			m.flag("aged")
			m.f64("fieldX fieldY")
			costs("cost")
			heap("repair")
		})
	})
	m.index("rebuilt")
	if m.take(opaque, 1, "rebuiltClearance"); m.flag("rebuilding") {
		m.flag("needed")
		m.f64("newX newY")
		costs("newCost")
		heap("node")
	}
	costs("delay")
}

func (m *Map) people(goals []uint64) {
	sources, pausing := 0, 0
	m.section("SRCS")
	m.list("sources", func() {
		sources++
		m.area("source")
		m.f64("rate due radius speed deviation delay push mass")
		m.take(opaque, 8, "data")
		m.index("goal")
		m.take(opaque, 4, "left")
	})
	m.section("POPS")
	m.index("issued")
	m.repeat(sources, func() {
		m.index("number")
		m.take(opaque, 8, "draws")
		m.distribution("speeds")
		m.distribution("radii")
		m.distribution("delays")
	})
	m.section("AGNT")
	m.list("agents", func() {
		m.body()
		m.f64("radius speed start")
		m.f32("wantedX wantedY headingX headingY push waver stalled best")
		m.take(opaque, 4, "moves")
		if slot := m.take(code, 4, "goal"); slot < uint64(len(goals)) && goals[slot] == pauseGoal {
			pausing++
		}
		m.flag("settled")
	})
	m.section("TRIP")
	m.repeat(pausing, func() { m.f64("until") })
	for _, kind := range goals {
		if kind == counterGoal {
			m.flag("serving")
			m.f64("served")
			m.list("members", func() {
				m.body()
				m.flag("inLine")
			})
		}
	}
}

func (m *Map) walk() {
	m.section("WALK")
	m.repeat(len(m.Fields["AGNT.radius"]), func() {
		m.take(opaque, 4, "times")
		m.f32("rank")
		m.take(code, 1, "role")
	})
	m.list("leavers", func() { m.f64("entryX entryY wayX wayY x y vx vy right left end mouth radius speed until") })
}
