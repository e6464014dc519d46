package articulation

// triple is a body's velocity and spin, or an impulse and its moment, or the like.
type triple struct{ x, y, w float64 }

func (t triple) add(u triple) triple { return triple{t.x + u.x, t.y + u.y, t.w + u.w} }
func (t triple) sub(u triple) triple { return triple{t.x - u.x, t.y - u.y, t.w - u.w} }

func (t triple) scale(s float64) triple {
	return triple{float64(t.x * s), float64(t.y * s), float64(t.w * s)}
}

func (t triple) times(u triple) triple {
	return triple{float64(t.x * u.x), float64(t.y * u.y), float64(t.w * u.w)}
}

func (t triple) dot(u triple) float64 { return float64(t.x*u.x) + float64(t.y*u.y) + float64(t.w*u.w) }

// gain adds s times u.
func (t *triple) gain(u triple, s float64) {
	t.x += float64(u.x * s)
	t.y += float64(u.y * s)
	t.w += float64(u.w * s)
}

// pivot is a body's block on the diagonal. It starts as the lower half of a symmetric matrix. Factoring
// it as L D L' leaves L below the diagonal and the inverse of D on it.
type pivot struct{ xx, yx, yy, wx, wy, ww float64 }

// gain adds d j j'.
func (p *pivot) gain(j triple, d float64) {
	s := j.scale(d)
	p.xx += float64(s.x * j.x)
	p.yx += float64(s.y * j.x)
	p.yy += float64(s.y * j.y)
	p.wx += float64(s.w * j.x)
	p.wy += float64(s.w * j.y)
	p.ww += float64(s.w * j.w)
}

// factor keeps D at the body's own mass or above, as it would be without rounding. A body that cannot
// turn gets no spin.
func (p *pivot) factor(b *body) {
	ix := 1 / atLeast(p.xx, b.mass.x)
	yx, wx := float64(p.yx*ix), float64(p.wx*ix)
	iy := 1 / atLeast(p.yy-float64(yx*p.yx), b.mass.y)
	rest := p.wy - float64(wx*p.yx)
	wy, iw := float64(rest*iy), 0.0
	if b.mass.w > 0 {
		iw = 1 / atLeast(p.ww-float64(wx*p.wx)-float64(wy*rest), b.mass.w)
	}
	*p = pivot{ix, yx, iy, wx, wy, iw}
}

// forward multiplies by the inverse of L, and backward by its transpose.
func (p *pivot) forward(t triple) triple {
	y := t.y - float64(p.yx*t.x)
	return triple{t.x, y, t.w - float64(p.wx*t.x) - float64(p.wy*y)}
}

func (p *pivot) backward(t triple) triple {
	y := t.y - float64(p.wy*t.w)
	return triple{t.x - float64(p.yx*y) - float64(p.wx*t.w), y, t.w}
}

func (p *pivot) inverseD() triple { return triple{p.xx, p.yy, p.ww} }

// block couples a body to a later one. Each triple is what one coordinate of the later does to the earlier.
type block struct {
	x, y, w triple
	later   bodyIndex
}

// blocksOf returns those that couple a body to later ones, in the order of those.
func (m *Machine) blocksOf(b bodyIndex) []block {
	return m.blocks[m.bodies[b].firstBlock:m.bodies[b].endBlock]
}

// factor builds the matrix from the stiffness of each axis, and eliminates the bodies in their order.
func (m *Machine) factor() {
	bodies := m.moving()
	for i := range bodies {
		b := &bodies[i]
		b.pivot = pivot{xx: b.mass.x, yy: b.mass.y, ww: b.mass.w}
	}
	for i := range m.blocks {
		m.blocks[i] = block{later: m.blocks[i].later}
	}
	for i := range m.axes {
		if a := &m.axes[i]; a.factored != 0 {
			m.enter(a)
		}
	}
	for i := range bodies {
		m.eliminate(bodyIndex(i))
	}
	m.stale = false
}

// enter adds an axis's D J'J to the matrix.
func (m *Machine) enter(a *axis) {
	first, second := a.onA(), a.onB()
	m.bodies[a.a].pivot.gain(first, a.factored)
	m.bodies[a.b].pivot.gain(second, a.factored)
	if a.block == noBlock {
		return
	}
	if a.b < a.a {
		first, second = second, first
	}
	k := &m.blocks[a.block]
	second = second.scale(-a.factored)
	k.x.gain(first, second.x)
	k.y.gain(first, second.y)
	k.w.gain(first, second.w)
}

// eliminate factors a body's pivot, and takes its Schur complement from the later bodies.
func (m *Machine) eliminate(index bodyIndex) {
	b, blocks := &m.bodies[index], m.blocksOf(index)
	b.pivot.factor(b)
	for i := range blocks {
		k := &blocks[i]
		k.x, k.y, k.w = b.pivot.forward(k.x), b.pivot.forward(k.y), b.pivot.forward(k.w)
	}
	inverse := b.pivot.inverseD()
	for i := range blocks {
		k := &blocks[i]
		x, y, w, p := k.x.times(inverse), k.y.times(inverse), k.w.times(inverse), &m.bodies[k.later].pivot
		p.xx, p.yx, p.yy = p.xx-x.dot(k.x), p.yx-y.dot(k.x), p.yy-y.dot(k.y)
		p.wx, p.wy, p.ww = p.wx-w.dot(k.x), p.wy-w.dot(k.y), p.ww-w.dot(k.w)
		fill := m.blocksOf(k.later)
		for j := i + 1; j < len(blocks); j++ {
			other := &blocks[j]
			for fill[0].later != other.later {
				fill = fill[1:]
			}
			to := &fill[0]
			to.x = to.x.sub(triple{x.dot(other.x), y.dot(other.x), w.dot(other.x)})
			to.y = to.y.sub(triple{x.dot(other.y), y.dot(other.y), w.dot(other.y)})
			to.w = to.w.sub(triple{x.dot(other.w), y.dot(other.w), w.dot(other.w)})
		}
	}
}

// substitute turns each body's change from an impulse into the velocity that it gives.
func (m *Machine) substitute() {
	bodies := m.moving()
	for i := range bodies {
		b := &bodies[i]
		z := b.pivot.forward(b.change).times(b.pivot.inverseD())
		b.change = z
		for j := b.firstBlock; j < b.endBlock; j++ {
			k := &m.blocks[j]
			to := &bodies[k.later].change
			*to = to.sub(triple{k.x.dot(z), k.y.dot(z), k.w.dot(z)})
		}
	}
	for i := len(bodies) - 1; i >= 0; i-- {
		b := &bodies[i]
		var pull triple
		for j := b.firstBlock; j < b.endBlock; j++ {
			k := &m.blocks[j]
			later := bodies[k.later].change
			pull.gain(k.x, later.x)
			pull.gain(k.y, later.y)
			pull.gain(k.w, later.w)
		}
		b.change = b.pivot.backward(b.change.sub(pull.times(b.pivot.inverseD())))
	}
}

// atLeast and atMost are quicker than max and min, and take a NaN to the bound.
func atLeast(x, least float64) float64 {
	if x > least {
		return x
	}
	return least
}

func atMost(x, most float64) float64 {
	if x < most {
		return x
	}
	return most
}

func within(x, limit float64) float64 { return atMost(atLeast(x, -limit), limit) }
