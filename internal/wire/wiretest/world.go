package wiretest

import "bytes"

// World maps the snapshot of a world.
func World(snapshot []byte) *Map {
	m := newMap(snapshot)
	m.config()
	sleepers := m.bodies()
	m.shapes()
	joints := m.joints()
	manifolds := m.contacts(sleepers)
	m.section("SENS")
	m.list("overlaps", func() { m.index("sensor visitor") })
	m.fields()
	m.control(m.flow())
	m.water()
	m.characters()
	m.pairForces()
	m.layout(manifolds, joints)
	m.Whole = m.Whole && m.at == m.end && m.end == len(snapshot)-checksumSize
	return m
}

func (m *Map) config() {
	m.section("CONF")
	m.f64("gravityX gravityY unit hertz threshold sleepSpeed hitSpeed minX minY maxX maxY friction restitution substep time")
	m.take(code, 1, "left right bottom top")
	m.index("substeps")
	m.take(code, 1, "integrator")
	m.flag("sleepOff continuousOff")
	m.index("walls wallsGeneration")
	m.section("PACE")
	m.flag("substepsChosen hertzChosen thresholdChosen sleepSpeedChosen")
	m.f64("step")
	m.take(opaque, 4, "steps")
	m.flag("steered")
}

func (m *Map) bodies() (sleepers int) {
	const asleep, massGiven = 1 << 5, 1 << 7
	type head struct{ rare, massGiven bool }
	var heads []head
	m.section("BODY")
	alive, retired := m.handles("body")
	m.repeat(retired, func() { m.take(opaque, 8, "retiredData") })
	m.repeat(alive, func() {
		m.take(opaque, 8, "data")
		m.index("firstShape")
		flags := m.take(code, 2, "flags")
		m.take(code, 1, "kind laps")
		heads = append(heads, head{m.flag("rare"), flags&massGiven != 0})
		sleepers += int(flags / asleep & 1)
	})
	for _, h := range heads {
		m.f64("x y cos sin vx vy spin invMass invInertia still")
		if h.rare {
			m.f64("centerX centerY forceX forceY torque linearDrag angularDrag gravityScale")
		}
		if h.massGiven {
			m.f64("mass massX massY inertia")
		}
	}
	return sleepers
}

func (m *Map) outline() { m.list("corners", func() { m.f64("pointX pointY normalX normalY") }) }

func (m *Map) traits() {
	m.f64("density friction restitution rolling conveyor oneWayX oneWayY")
	m.take(opaque, 8, "layers ignore")
	m.take(opaque, 4, "group")
	m.flag("sensor hits")
}

func (m *Map) shapes() {
	m.section("SHAP")
	alive, retired := m.handles("shape")
	m.repeat(retired, func() {
		m.index("retiredBody")
		m.take(opaque, 8, "retiredData")
	})
	m.repeat(alive, func() {
		m.take(opaque, 8, "data")
		m.f64("radius")
		m.index("body next")
		follows := m.take(code, 1, "follows")
		m.repeat(int(follows&1), m.outline)
		m.repeat(int(follows>>1&1), m.traits)
	})
}

func (m *Map) joints() (alive int) {
	const gear, rack, pulley = 8, 9, 10
	m.section("JOIN")
	alive, _ = m.handles("joint")
	ends := 2 * alive
	m.repeat(alive, func() {
		m.take(opaque, 8, "data")
		if m.index("a") < 0 {
			ends--
		}
		m.index("b")
		typ := m.take(code, 1, "type")
		m.flag("collide")
		m.f64("anchorAX anchorAY anchorBX anchorBY axisX axisY zeroCos zeroSin forceX forceY torque angle")
		if m.take(code, 1, "switches")&0x80 != 0 {
			m.f64("hertz damping springForce target min max speed motorForce")
			m.f64("turnHertz turnDamping springTorque turnTarget turnMin turnMax spin motorTorque")
			m.f64("velocityX velocityY breakForce breakTorque")
		}
		switch typ {
		case gear, rack:
			m.f64("gearRatio angleA angleB gapAngle phase span")
		case pulley:
			m.f64("pulleyRatio groundAX groundAY groundBX groundBY")
		}
	})
	m.repeat(ends, func() { m.index("end") })
	return alive
}

// contacts returns the number that have a face.
func (m *Map) contacts(sleepers int) (faces int) {
	manifold := func() {
		m.take(code, 8, "key")
		m.f32("normal1 normal2 tangent rolling totalNormal totalTangent")
	}
	m.section("CONT")
	m.list("discs", func() {
		m.take(code, 8, "discKey")
		m.f32("discNormal discTangent discTotalNormal discTotalTangent")
	})
	faces = m.list("manifolds", manifold)
	m.section("SLEP")
	m.list("wokenCount", func() { m.index("woken") })
	m.repeat(sleepers, func() {
		m.index("next")
		faces += m.list("contacts", func() {
			manifold()
			m.flag("disc")
		})
	})
	return faces
}

func (m *Map) fields() {
	m.section("FELD")
	alive, _ := m.handles("field")
	m.repeat(alive, func() {
		m.f64("minX minY maxX maxY centerX centerY strength radius core")
		m.take(opaque, 8, "ignore")
		m.take(opaque, 1, "falloff")
		m.take(code, 1, "kind")
	})
}

func (m *Map) flow() (emitters int) {
	m.section("FLOW")
	emitters, _ = m.handles("emitter")
	m.repeat(emitters, func() {
		m.f64("minX minY maxX maxY rate spreadX spreadY sizeSpread radius owed")
		m.f64("angle vx vy spin mass linearDrag angularDrag gravityScale lifetime")
		m.flag("scaleSet fixedRotation bullet dropThrough neverSleep")
		m.take(code, 8, "limit count")
		m.take(opaque, 8, "seed draws bodyData shapeData")
		m.take(code, 1, "kind")
		m.traits()
		m.outline()
	})
	sinks, _ := m.handles("sink")
	m.repeat(sinks, func() {
		m.f64("sinkMinX sinkMinY sinkMaxX sinkMaxY")
		m.take(opaque, 8, "sinkLayers sinkIgnore")
		m.take(opaque, 4, "sinkGroup")
		m.take(code, 8, "sinkCount")
		m.f64("sinkMass")
	})
	m.list("lifetimes", func() {
		m.index("mortal")
		m.f64("expiry")
	})
	return emitters
}

func (m *Map) control(emitters int) {
	if !m.hasNext("CTRL") {
		return
	}
	m.section("CTRL")
	m.index("lapsed")
	m.list("hookedCount", func() { m.index("hooked") })
	m.list("cappedCount", func() {
		m.index("capped")
		m.f64("maxSpeed maxSpin")
	})
	m.repeat(emitters, func() {
		m.flag("emitsHooked")
		m.f64("emittedMaxSpeed emittedMaxSpin")
	})
}

// water follows a section that is absent from a world that has had none.
func (m *Map) water() {
	if !bytes.HasPrefix(m.data[min(m.end, len(m.data)):], []byte("WATR")) {
		return
	}
	m.section("WATR")
	alive, _ := m.handles("pool")
	m.repeat(alive, func() {
		m.f64("minX minY maxX maxY currentX currentY angle density drag")
		m.take(opaque, 8, "ignore")
	})
}

// pairForces follows a section that is absent from a world that has had none.
func (m *Map) pairForces() {
	if !bytes.HasPrefix(m.data[min(m.end, len(m.data)):], []byte("PAIR")) {
		return
	}
	m.section("PAIR")
	alive, _ := m.handles("pairForce")
	m.repeat(alive, func() {
		m.take(code, 1, "law")
		m.flag("byGap")
		m.take(opaque, 8, "layers with")
		m.f64("maxStep strength length range")
		m.list("entries", func() { m.f64("entry") })
	})
}

// layout follows the present version of a section that the documents leave private.
func (m *Map) layout(faces, joints int) {
	m.section("LAYT")
	m.take(opaque, 4, "version")
	rows := m.list("rows", func() { m.index("row") })
	m.take(opaque, 8, "debt baseline")
	m.f64("sortX sortY sortCell")
	m.index("sortDone sortPieces chunkCount chunkSize")
	m.repeat(rows, func() { m.take(code, 1, "refinement") })
	m.repeat(faces, func() {
		m.take(code, 4, "feature1 feature2")
		if m.take(code, 1, "face")&8 != 0 {
			m.f64("faceX faceY faceCos faceSin")
		}
	})
	m.repeat(joints, func() {
		for mask := m.take(code, 4, "impulses"); mask != 0; mask &= mask - 1 {
			m.f64("impulse")
		}
	})
	m.list("trends", func() { m.f32("lastVX lastVY lastRim peakAX peakAY peakRim steady") })
	m.list("unsensed", func() { m.index("unsensedShape") })
}
