package wiretest

func (m *Map) characters() {
	m.section("CHAR")
	m.list("bodies", func() {
		m.index("body")
		m.take(opaque, 4, "carrier")
		m.f64("velocityX velocityY travelX travelY carryX carryY paceX paceY skin")
		m.flag("moved")
		m.take(opaque, 1, "rank")
		m.list("met", func() { m.index("shape") })
	})
	m.list("touches", func() {
		m.index("low high")
		m.f64("touchSkin")
	})
}
