package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// path is a shape's motion through the step just solved, taken as steady from its first pose to its last.
type path struct {
	narrowphase.Sweep
	last   geom.Rot
	convex geom.Convex
	shape  shapeIndex
	proxy  *proxy // nil if the shape is fixed
}

func (w *World) movingPath(p *proxy) path {
	last := w.rotation(p.row)
	sweep := narrowphase.Sweep{LocalCenter: w.bodyAt(p.row).center, From: p.center, To: w.center(p.row), Rotation: last}
	if turn := w.env.Turn[p.row]; turn != 0 && p.flags&round == 0 {
		sweep.Rotation, sweep.Turn = last.Mul(geom.Rotation(-turn)), turn
	}
	return path{sweep, last, w.convex(&w.shapes[p.shape]), p.shape, p}
}

func (w *World) fixedPath(s shapeIndex) path {
	pose := w.pose(w.table.Row(w.shapes[s].body))
	sweep := narrowphase.Sweep{From: pose.Position, To: pose.Position, Rotation: pose.Rotation}
	return path{sweep, pose.Rotation, w.convex(&w.shapes[s]), s, nil}
}

func (p *path) shift(by Vec) { p.From, p.To = p.From.Add(by), p.To.Add(by) }

func (p *path) start() geom.Pose { return p.poseWith(p.From, p.Rotation) }
func (p *path) end() geom.Pose   { return p.poseWith(p.To, p.last) }

func (p *path) poseWith(center Vec, rotation geom.Rot) geom.Pose {
	return geom.Pose{Position: center.Sub(rotation.Apply(p.LocalCenter)), Rotation: rotation}
}

// core returns the mean of a shape's points, about which its girth is measured.
func core(c *geom.Convex) (mean Vec) {
	for _, p := range c.Points {
		mean = mean.Add(p)
	}
	return mean.Scale(1 / float64(len(c.Points)))
}

// corridor holds a shape all along its path: a circle whose centre moves straight.
type corridor struct {
	from, to Vec
	radius   float64
}

func (p *path) corridor() corridor {
	middle := core(&p.convex)
	bulge := float64(middle.Sub(p.LocalCenter).Len() * smaller(p.Turn*p.Turn/8, 2)) // of an arc from its chord
	return corridor{p.start().Apply(middle), p.end().Apply(middle), reach(&p.convex, middle) + bulge}
}

// roughCorridor is wider than path.corridor on a compound body, but reads only the proxy.
func (w *World) roughCorridor(p *proxy) corridor { return corridor{p.center, w.center(p.row), p.reach} }

func (c corridor) halfSize() Vec { return V(c.radius, c.radius) }

func (c corridor) bounds() geom.AABB {
	low, high := V(smaller(c.from.X, c.to.X), smaller(c.from.Y, c.to.Y)), V(larger(c.from.X, c.to.X), larger(c.from.Y, c.to.Y))
	return geom.AABB{Min: low, Max: high}.Grow(c.radius)
}

// avoids reports whether a corridor stays outside one of the shape's sides, which is a cheap proof of a miss.
func (p *path) avoids(c corridor) bool {
	if len(p.convex.Points) < 2 {
		return false
	}
	from, to, clearance := p.start().Unapply(c.from), p.end().Unapply(c.to), c.radius+p.convex.Radius
	if p.Turn != 0 { // a turning frame sees the corridor curve
		first, last, turn := c.from.Sub(p.From), c.to.Sub(p.To), math.Abs(p.Turn)
		furthest := math.Sqrt(larger(first.LenSq(), last.LenSq()))
		clearance += float64(turn * (float64(turn*furthest) + float64(2*last.Sub(first).Len())) / 8)
	}
	for i, normal := range p.convex.Normals {
		if corner := p.convex.Points[i]; normal.Dot(from.Sub(corner)) > clearance && normal.Dot(to.Sub(corner)) > clearance {
			return true
		}
	}
	return false
}

func (p *proxy) innerRadius() float64 {
	return float64(p.reach * float64(p.girth) * (1.0 / math.MaxUint16))
}

// outruns reports whether a shape that moved and turned by so much may have got past something.
func (p *proxy) outruns(moved Vec, turn float64) bool {
	share := float64(float64(p.girth) * (fastGirth / math.MaxUint16))
	if p.flags&round == 0 {
		share -= math.Abs(turn)
	}
	limit := share * p.reach
	return share < 0 || float64(moved.X*moved.X)+float64(moved.Y*moved.Y) > limit*limit
}

func (w *World) isFast(p *proxy) bool {
	return p.outruns(w.center(p.row).Sub(p.center), w.env.Turn[p.row])
}

// siblings returns the range of the proxies on the same body as one.
func (p *proxies) siblings(of record.Proxy) (first, end record.Proxy) {
	row := p.list[of].row
	for first = of; first > 0 && p.list[first-1].row == row; first-- {
	}
	for end = of + 1; int(end) < len(p.list) && p.list[end].row == row; end++ {
	}
	return first, end
}
