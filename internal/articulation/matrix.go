package articulation

import "github.com/jostle/jostle/internal/record"

// vec3 has a body's three coordinates: x, y and the angle w. It holds a velocity, an impulse, or the diagonal of M.
type vec3 struct{ x, y, w float64 }

func (t vec3) add(u vec3) vec3 { return vec3{t.x + u.x, t.y + u.y, t.w + u.w} }
func (t vec3) sub(u vec3) vec3 { return vec3{t.x - u.x, t.y - u.y, t.w - u.w} }

func (t vec3) scale(s float64) vec3 {
	return vec3{float64(t.x * s), float64(t.y * s), float64(t.w * s)}
}

// times multiplies component by component.
func (t vec3) times(u vec3) vec3 {
	return vec3{float64(t.x * u.x), float64(t.y * u.y), float64(t.w * u.w)}
}

func (t vec3) dot(u vec3) float64 { return float64(t.x*u.x) + float64(t.y*u.y) + float64(t.w*u.w) }

// addScaled adds s times u.
func (t *vec3) addScaled(u vec3, s float64) {
	t.x += float64(u.x * s)
	t.y += float64(u.y * s)
	t.w += float64(u.w * s)
}

// diagonalBlock is a body's block on the diagonal. It starts as the lower half of a symmetric matrix. Factoring
// it as L D Lᵀ leaves L below the diagonal and the inverse of D on it.
type diagonalBlock struct{ xx, yx, yy, wx, wy, ww float64 }

// addOuter adds d j jᵀ.
func (p *diagonalBlock) addOuter(j vec3, d float64) {
	s := j.scale(d)
	p.xx += float64(s.x * j.x)
	p.yx += float64(s.y * j.x)
	p.yy += float64(s.y * j.y)
	p.wx += float64(s.w * j.x)
	p.wy += float64(s.w * j.y)
	p.ww += float64(s.w * j.w)
}

// factor computes L D Lᵀ in place. It keeps D at the body's own mass or above, as it would be without rounding.
// A body that cannot turn gets no spin, and likewise along a locked axis.
func (p *diagonalBlock) factor(b *body) {
	ix := 1 / atLeast(p.xx, b.mass.x)
	if b.locks&record.LockX != 0 {
		ix = 0
	}
	yx, wx := float64(p.yx*ix), float64(p.wx*ix)
	iy := 1 / atLeast(p.yy-float64(yx*p.yx), b.mass.y)
	if b.locks&record.LockY != 0 {
		iy = 0
	}
	rest := p.wy - float64(wx*p.yx)
	wy, iw := float64(rest*iy), 0.0
	if b.mass.w > 0 {
		iw = 1 / atLeast(p.ww-float64(wx*p.wx)-float64(wy*rest), b.mass.w)
	}
	*p = diagonalBlock{ix, yx, iy, wx, wy, iw}
}

// forward multiplies by the inverse of L, and backward by its transpose.
func (p *diagonalBlock) forward(t vec3) vec3 {
	y := t.y - float64(p.yx*t.x)
	return vec3{t.x, y, t.w - float64(p.wx*t.x) - float64(p.wy*y)}
}

func (p *diagonalBlock) backward(t vec3) vec3 {
	y := t.y - float64(p.wy*t.w)
	return vec3{t.x - float64(p.yx*y) - float64(p.wx*t.w), y, t.w}
}

func (p *diagonalBlock) inverseD() vec3 { return vec3{p.xx, p.yy, p.ww} }

// block is the off-diagonal block that couples a body to one later in the order. Each vec3 is the column for one
// coordinate of the later body.
type block struct {
	x, y, w vec3
	later   bodyIndex
}

// blocksOf returns the blocks that couple a body to later ones, sorted by the later body.
func (m *Articulation) blocksOf(b bodyIndex) []block {
	return m.blocks[m.bodies[b].firstBlock:m.bodies[b].endBlock]
}

// factor builds the matrix from the stiffness of each axis, and eliminates the bodies in their order.
func (m *Articulation) factor() {
	bodies := m.dynamic()
	for i := range bodies {
		b := &bodies[i]
		b.diagonal = diagonalBlock{xx: b.mass.x, yy: b.mass.y, ww: b.mass.w}
	}
	for i := range m.blocks {
		m.blocks[i] = block{later: m.blocks[i].later}
	}
	for i := range m.axes {
		if a := &m.axes[i]; a.factored != 0 {
			m.addToMatrix(a)
		}
	}
	for i := range bodies {
		m.eliminate(bodyIndex(i))
	}
	m.stale = false
}

// addToMatrix adds an axis's D JᵀJ to the matrix.
func (m *Articulation) addToMatrix(a *axis) {
	first, second := a.jacobianA(), a.jacobianB()
	m.bodies[a.a].diagonal.addOuter(first, a.factored)
	m.bodies[a.b].diagonal.addOuter(second, a.factored)
	if a.block == noBlock {
		return
	}
	if a.b < a.a {
		first, second = second, first
	}
	k := &m.blocks[a.block]
	second = second.scale(-a.factored)
	k.x.addScaled(first, second.x)
	k.y.addScaled(first, second.y)
	k.w.addScaled(first, second.w)
}

// eliminate factors a body's diagonal block, and updates the later bodies' blocks to the Schur complement.
func (m *Articulation) eliminate(index bodyIndex) {
	b, blocks := &m.bodies[index], m.blocksOf(index)
	b.diagonal.factor(b)
	for i := range blocks {
		k := &blocks[i]
		k.x, k.y, k.w = b.diagonal.forward(k.x), b.diagonal.forward(k.y), b.diagonal.forward(k.w)
	}
	inverse := b.diagonal.inverseD()
	for i := range blocks {
		k := &blocks[i]
		x, y, w, p := k.x.times(inverse), k.y.times(inverse), k.w.times(inverse), &m.bodies[k.later].diagonal
		p.xx, p.yx, p.yy = p.xx-x.dot(k.x), p.yx-y.dot(k.x), p.yy-y.dot(k.y)
		p.wx, p.wy, p.ww = p.wx-w.dot(k.x), p.wy-w.dot(k.y), p.ww-w.dot(k.w)
		fill := m.blocksOf(k.later)
		for j := i + 1; j < len(blocks); j++ {
			other := &blocks[j]
			for fill[0].later != other.later {
				fill = fill[1:]
			}
			to := &fill[0]
			to.x = to.x.sub(vec3{x.dot(other.x), y.dot(other.x), w.dot(other.x)})
			to.y = to.y.sub(vec3{x.dot(other.y), y.dot(other.y), w.dot(other.y)})
			to.w = to.w.sub(vec3{x.dot(other.w), y.dot(other.w), w.dot(other.w)})
		}
	}
}

// substitute solves the factored system by forward and back substitution. Each body's change goes in as an
// impulse, and comes out as a change of velocity.
func (m *Articulation) substitute() {
	bodies := m.dynamic()
	for i := range bodies {
		b := &bodies[i]
		z := b.diagonal.forward(b.change).times(b.diagonal.inverseD())
		b.change = z
		for j := b.firstBlock; j < b.endBlock; j++ {
			k := &m.blocks[j]
			to := &bodies[k.later].change
			*to = to.sub(vec3{k.x.dot(z), k.y.dot(z), k.w.dot(z)})
		}
	}
	for i := len(bodies) - 1; i >= 0; i-- {
		b := &bodies[i]
		var pull vec3
		for j := b.firstBlock; j < b.endBlock; j++ {
			k := &m.blocks[j]
			later := bodies[k.later].change
			pull.addScaled(k.x, later.x)
			pull.addScaled(k.y, later.y)
			pull.addScaled(k.w, later.w)
		}
		b.change = b.diagonal.backward(b.change.sub(pull.times(b.diagonal.inverseD())))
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

func clampAbs(x, limit float64) float64 { return atMost(atLeast(x, -limit), limit) }
