package fluid

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// ID names a particle for as long as it exists. IDs count from 0 in the order of making, and wrap round after 2^32.
type ID uint32

// particles is the columns. Between steps their length is the count. Within one they are padded to whole groups.
type particles struct {
	columns record.Fluid
	ids     []ID
	kinds   []Liquid
	marks   []mark // where each was as the fluid grew calm. They mean nothing unless it is
	count   int
	nextID  ID

	spareIDs   []ID
	spareKinds []Liquid
	spareMarks []mark
}

// kept lists the columns that last from step to step.
func (p *particles) kept() [7]*[]float64 {
	c := &p.columns
	return [...]*[]float64{&c.X, &c.Y, &c.VX, &c.VY, &c.Strain, &c.Creep, &c.Pressure}
}

// resize keeps the first particles, and leaves any new ones undefined.
func (p *particles) resize(length int) {
	for _, column := range p.kept() {
		*column = sized(*column, length)
	}
	p.ids, p.kinds, p.marks = sized(p.ids, length), sized(p.kinds, length), sized(p.marks, length)
}

func (p *particles) position(i int) Vec { return geom.V(p.columns.X[i], p.columns.Y[i]) }

func (p *particles) velocity(i int) Vec { return geom.V(p.columns.VX[i], p.columns.VY[i]) }

// setVelocity is for use within a run, since it also tells the neighbours.
func (p *particles) setVelocity(i int32, v Vec) {
	c := &p.columns
	c.VX[i], c.VY[i], c.Shared.VX[i], c.Shared.VY[i] = v.X, v.Y, float32(v.X*c.VelocityScale), float32(v.Y*c.VelocityScale)
}

// Particles is a view of all the particles, in columns. Their order changes in every step. The view lasts until the
// fluid next changes, and must not be written to.
type Particles struct {
	X, Y, VX, VY []float64
	Pressure     []float64 // a force for each unit of length. It is noisy, so average it over a few particles.
	Liquid       []Liquid
	ID           []ID
}

// Particles returns the view. It copies nothing.
func (f *Fluid) Particles() Particles {
	c, n := &f.columns, f.count
	return Particles{c.X[:n:n], c.Y[:n:n], c.VX[:n:n], c.VY[:n:n], c.Pressure[:n:n], f.kinds[:n:n], f.ids[:n:n]}
}

// Len returns the number of particles.
func (f *Fluid) Len() int { return f.count }

// Add makes one particle. It may lie on others or in a wall, and then moves clear of them gently.
func (f *Fluid) Add(liquid Liquid, position, velocity Vec) (ID, error) {
	k := check.Values{Err: f.knownLiquid(liquid)}
	checkVec(&k, "the position", position)
	checkVec(&k, "the velocity", velocity)
	if k.Between("the number of particles", float64(f.count+1), 0, maxParticles); k.Err != nil {
		return 0, k.Err
	}
	// Two at exactly one point would have no direction in which to part. These steps follow the plastic number, and so never repeat.
	nudge := func(step uint32) float64 {
		return float64(float64(int32(uint32(f.nextID)*step)) * (f.spacing / (1 << 38)))
	}
	f.add(liquid, position.Add(geom.V(nudge(0xc13fa9a9), nudge(0x91e10da5))), velocity)
	return f.nextID - 1, nil
}

func (f *Fluid) add(liquid Liquid, position, velocity Vec) {
	i := f.count
	f.resize(i + 1)
	values := [...]float64{position.X, position.Y, velocity.X, velocity.Y, 0, 0, 0}
	for k, column := range f.kept() {
		(*column)[i] = values[k]
	}
	f.ids[i], f.kinds[i], f.count, f.nextID = f.nextID, liquid, i+1, f.nextID+1
	f.Wake()
}

// FillDef describes a body of liquid.
type FillDef struct {
	Liquid   Liquid
	Region   geom.AABB
	Inside   func(Vec) bool // if it is set, only the points of the region for which it holds are filled
	Velocity Vec
}

// Fill makes particles on a square lattice, from half a spacing inside the region's least corner. It leaves out the places
// that a shape or a particle has. It returns how many it made.
func (f *Fluid) Fill(def FillDef) (int, error) {
	k := check.Values{Err: f.knownLiquid(def.Liquid)}
	checkBox(&k, "FillDef.Region", def.Region)
	checkVec(&k, "FillDef.Velocity", def.Velocity)
	cells := def.Region.Size().Scale(1 / f.spacing)
	columns, rows := math.Floor(cells.X+0.5), math.Floor(cells.Y+0.5)
	if k.Between("the number of particles, if all of the region were filled,", float64(f.count)+float64(max(columns, 1)*max(rows, 1)), 0, maxParticles); k.Err != nil {
		return 0, k.Err
	}
	l := lattice{def.Region.Min.AddScaled(geom.V(f.spacing, f.spacing), 0.5), f.spacing, int(columns), int(rows), make([]bool, int(columns)*int(rows))}
	f.markTaken(&l, def)
	before, places := f.count, 0
	for _, taken := range l.taken {
		places += num.OneIf(!taken)
	}
	if def.Inside == nil { // make the room at once, so that none is left over
		f.resize(before + places + record.Width)
		f.resize(before)
	}
	for i, taken := range l.taken {
		if p := l.point(i%l.columns, i/l.columns); !taken && (def.Inside == nil || def.Inside(p)) {
			f.add(def.Liquid, p, def.Velocity)
		}
	}
	return f.count - before, nil
}

// lattice is the places of a fill.
type lattice struct {
	first         Vec
	spacing       float64
	columns, rows int
	taken         []bool
}

func (l *lattice) point(i, j int) Vec {
	return l.first.AddScaled(geom.V(float64(i), float64(j)), l.spacing)
}

// mark takes the places in a box for which a test holds.
func (l *lattice) mark(box geom.AABB, test func(Vec) bool) {
	index := func(x float64, count int) int { return int(min(max(cellsort.Floor(x/l.spacing)+1, 0), int64(count))) }
	box = box.Shift(l.first.Neg())
	for j := index(box.Min.Y, l.rows); j < index(box.Max.Y, l.rows); j++ {
		for i := index(box.Min.X, l.columns); i < index(box.Max.X, l.columns); i++ {
			l.taken[j*l.columns+i] = l.taken[j*l.columns+i] || test(l.point(i, j))
		}
	}
}

// markTaken takes the places that are too near a particle or a shape. Those would begin compressed.
func (f *Fluid) markTaken(l *lattice, def FillDef) {
	const fromParticle, fromShape = 0.999, 0.45
	for i := range f.count {
		p := f.position(i)
		l.mark(around(p, f.spacing), func(at Vec) bool { return at.Sub(p).Len() < fromParticle*f.spacing })
	}
	for shape := range f.world.Overlapping(def.Region, f.liquids[def.Liquid].queryFilter()) {
		if info, _ := f.world.ShapeInfo(shape); !info.Sensor {
			state, _ := f.world.State(info.Body)
			convex, pose := f.engine.Convex(shape.Index()), state.Pose()
			l.mark(convex.Bounds(pose).Grow(f.spacing), func(at Vec) bool {
				gap, _, _ := nearest(&convex, pose.Unapply(at))
				return gap < fromShape*f.spacing
			})
		}
	}
}

func (def *LiquidDef) queryFilter() physics.Filter {
	filter := def.Filter
	filter.Layers = cmp.Or(filter.Layers, 1)
	return filter
}

func around(p Vec, radius float64) geom.AABB { return geom.AABB{Min: p, Max: p}.Grow(radius) }

func holds(box *geom.AABB, p Vec) bool {
	return p.X >= box.Min.X && p.X <= box.Max.X && p.Y >= box.Min.Y && p.Y <= box.Max.Y
}

// RemoveIn takes away the particles in a region, and returns how many there were.
func (f *Fluid) RemoveIn(region geom.AABB) int {
	first := 0
	for first < f.count && !holds(&region, f.position(first)) {
		first++
	}
	columns, kept := f.kept(), first
	for i := first; i < f.count; i++ {
		if !holds(&region, f.position(i)) {
			for _, column := range columns {
				(*column)[kept] = (*column)[i]
			}
			f.ids[kept], f.kinds[kept] = f.ids[i], f.kinds[i]
			kept++
		}
	}
	removed := f.count - kept
	if f.count = kept; removed > 0 {
		f.resize(kept)
		f.Wake()
	}
	return removed
}
