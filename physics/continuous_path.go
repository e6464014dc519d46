package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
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

// bendOf returns a body's acceleration times the square of the step, if gravity can account for it. Any
// more came from an impact at some unknown time, and the path is then taken as straight.
func (w *World) bendOf(p *proxy) Vec {
	const precision = 1e-6 // of a proxy's travel
	dt := w.env.Dt
	if w.env.Gravity == 0 || p.flags&driven != 0 {
		return Vec{}
	}
	last := w.velocity(p.row).Scale(dt)
	bend := wide(float32(last.X), float32(last.Y)).Sub(p.travel())
	most := float64(w.env.Gravity*math.Abs(w.env.GravityScale[p.row])*dt*dt*(1+precision)) + float64(precision*(math.Abs(last.X)+math.Abs(last.Y)))
	if bend.LenSq() > most*most {
		return Vec{}
	}
	return bend
}

// sagOf bounds how far a bend takes a path from its chord.
func sagOf(bend Vec) float64 { return float64((math.Abs(bend.X) + math.Abs(bend.Y)) / 8) }

// curvedPath is movingPath with the bend of a fall.
func (w *World) curvedPath(p *proxy) path {
	curved := w.movingPath(p)
	curved.Bend = w.bendOf(p)
	return curved
}

// travel returns how far the centre of mass moves.
func (p *path) travel() Vec { return p.To.Sub(p.From) }

func (p *path) shift(by Vec) { p.From, p.To = p.From.Add(by), p.To.Add(by) }

func (p *path) start() geom.Pose { return p.poseWith(p.From, p.Rotation) }
func (p *path) end() geom.Pose   { return p.poseWith(p.To, p.last) }

func (p *path) poseWith(center Vec, rotation geom.Rot) geom.Pose {
	return geom.Pose{Position: center.Sub(rotation.Apply(p.LocalCenter)), Rotation: rotation}
}

// corridor holds a shape all along its path: a circle whose centre moves straight.
type corridor struct {
	from, to Vec
	radius   float64
}

func (p *path) corridor() corridor {
	middle := measure.Center(&p.convex)
	bulge := float64(middle.Sub(p.LocalCenter).Len() * num.Smaller(p.Turn*p.Turn/8, 2)) // of an arc from its chord
	return corridor{p.start().Apply(middle), p.end().Apply(middle), measure.Reach(&p.convex, middle) + bulge}
}

// roughCorridor is wider than path.corridor on a compound body, but reads only the proxy.
func (w *World) roughCorridor(p *proxy) corridor { return corridor{p.center, w.center(p.row), p.reach} }

func (c corridor) halfSize() Vec { return V(c.radius, c.radius) }

func (c corridor) bounds() geom.AABB {
	low, high := V(num.Smaller(c.from.X, c.to.X), num.Smaller(c.from.Y, c.to.Y)), V(num.Larger(c.from.X, c.to.X), num.Larger(c.from.Y, c.to.Y))
	return geom.AABB{Min: low, Max: high}.Grow(c.radius)
}

// passes reports whether two corridors' circles stay apart.
func (c corridor) passes(other corridor) bool {
	offset, radii := other.from.Sub(c.from), c.radius+other.radius
	travel := other.to.Sub(c.to).Sub(offset)
	if closing := -offset.Dot(travel); closing > 0 {
		offset = offset.AddScaled(travel, num.Smaller(closing/travel.LenSq(), 1))
	}
	return offset.LenSq() > radii*radii
}

// avoids reports whether a corridor stays outside one of the shape's sides, which is a cheap proof of a miss.
func (p *path) avoids(c corridor) bool {
	if len(p.convex.Points) < 2 {
		return false
	}
	from, to, clearance := p.start().Unapply(c.from), p.end().Unapply(c.to), c.radius+p.convex.Radius
	if p.Turn != 0 { // a turning frame sees the corridor curve
		first, last, turn := c.from.Sub(p.From), c.to.Sub(p.To), math.Abs(p.Turn)
		furthest := math.Sqrt(num.Larger(first.LenSq(), last.LenSq()))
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

// thickness is a shape's girth, but never quite nothing.
func (p *proxy) thickness() float64 {
	return num.Larger(p.innerRadius(), float64(tuning.TouchGap*p.reach))
}

// swing bounds how far a turn moves any point of a shape.
func (p *proxy) swing(turn float64) float64 {
	if p.flags&round != 0 {
		return 0
	}
	return float64(num.Smaller(math.Abs(turn), tuning.WidestSwing) * p.reach)
}

// exceeds reports whether a travel and a swing add up to more than a limit.
func exceeds(travel Vec, swing, limit float64) bool {
	limit -= swing
	return limit < 0 || travel.LenSq() > limit*limit
}

// outruns reports whether a shape that moved and turned by so much may have got past something.
func (p *proxy) outruns(moved Vec, turn float64) bool {
	return exceeds(moved, p.swing(turn), float64(tuning.FastTravel*p.thickness()))
}

// moved returns how far the solve has taken a shape's centre of mass.
func (w *World) moved(p *proxy) Vec { return w.center(p.row).Sub(p.center) }

func (w *World) isFast(p *proxy) bool { return p.outruns(w.moved(p), w.env.Turn[p.row]) }

// ofRow returns the range of a body's proxies, which may be empty.
func (p *proxies) ofRow(row record.Row) (first, end record.Proxy) {
	at, _ := slices.BinarySearchFunc(p.list, row, func(q proxy, row record.Row) int { return int(q.row - row) })
	for first, end = record.Proxy(at), record.Proxy(at); int(end) < len(p.list) && p.list[end].row == row; end++ {
	}
	return first, end
}
