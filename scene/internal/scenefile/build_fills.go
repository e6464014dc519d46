package scenefile

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// fillRandom draws from a generator whose sequence is fixed for good, unlike the helpers of rand.Rand.
type fillRandom struct{ *rand.PCG }

// uniform returns a number from 0 up to 1.
func (d fillRandom) uniform() float64 { return float64(float64(d.Uint64()>>11) / (1 << 53)) }

// spread returns a number from -most up to most. It draws even if most is 0, so that
// setting one key does not change the numbers that another gets.
func (d fillRandom) spread(most float64) float64 { return float64((float64(2*d.uniform()) - 1) * most) }

// addFills checks that all fills are within the limits before it makes any.
func (s *Instance) addFills() error {
	var templates [][]shapeEntry
	var shapes, points int64
	err := each(s.doc.Fills, func(e *fillEntry) error {
		pieces, err := s.convexEntries(e.Body.Shapes)
		switch {
		case err != nil:
			return err
		case len(pieces) == 0:
			return e.Body.errorf("shapes", "a fill's body needs a shape")
		case e.Body.Position != geom.Vec{}:
			return e.Body.errorf("position", `a fill's body has no position: "area" says where`)
		}
		for i := range pieces {
			core, _ := pieces[i].core()
			shapes, points = shapes+int64(e.Count), points+int64(e.Count)*int64(len(core))
		}
		if shapes > maxFileShapes || points > maxFilePoints {
			return e.errorf("count", "it makes %d shapes with %d corners in all, and the limits are %d and %d", shapes, points, maxFileShapes, maxFilePoints)
		}
		templates = append(templates, pieces)
		return nil
	})
	work := int64(maxFillWork)
	for i := 0; i < len(templates) && err == nil; i++ {
		e := &s.doc.Fills[i]
		err = e.wrap(s.fill(e, templates[i], fillRandom{rand.NewPCG(s.doc.Seed, uint64(i))}, &work))
	}
	return err
}

// footprint returns the box, about a body's origin, that holds any copy of it.
func (e *fillEntry) footprint(pieces []shapeEntry) geom.AABB {
	var box geom.AABB
	turn, reach := geom.Rotation(e.Body.Angle), 0.0
	for i := range pieces {
		core, radius := pieces[i].core()
		for _, p := range core {
			p = turn.Apply(p)
			box, reach = box.Union(geom.AABB{Min: p, Max: p}.Grow(radius)), max(reach, p.Len()+radius)
		}
	}
	// The rows of a hexagonal lattice interlock, which only discs are sure to allow.
	if size := box.Size(); e.RandomAngle || e.Pattern == hexPattern || min(size.X, size.Y) == 0 {
		box = geom.AABB{}.Grow(reach)
	}
	return geom.AABB{Min: box.Min.Scale(1 + e.SizeSpread), Max: box.Max.Scale(1 + e.SizeSpread)}
}

func (s *Instance) fill(e *fillEntry, pieces []shapeEntry, random fillRandom, work *int64) error {
	s.bodies.add(e.Body.Name)
	polygons, err := e.Area.polygons(floorplan.AsDrawn)
	if err != nil || e.Count == 0 {
		return err
	}
	footprint := e.footprint(pieces)
	grid := newLattice(polygons, footprint.Grow(float64(e.Gap/2)).Size(), e.Pattern == hexPattern, work)
	sites, scale, err := e.fit(grid)
	if err != nil {
		return err
	}
	var slack geom.Vec // How far a body may stray from the centre of its cell.
	if e.Pattern == scatterPattern {
		slack = grid.cell.Sub(footprint.Size().Scale(scale)).Sub(geom.V(e.Gap, e.Gap).Scale(scale)).Scale(0.5)
	}
	if e.Jitter {
		slack = slack.AddScaled(geom.V(e.Gap, e.Gap), float64(scale*grid.jitterShare()))
	}

	defs, sizeOfDefs, wanted := make([]physics.ShapeDef, len(pieces)), 0.0, e.Count
	for site := range grid.sites {
		// Selection sampling (Knuth's Algorithm S) takes every subset of the sites as often.
		if sites--; e.Pattern == scatterPattern && float64(sites+1)*random.uniform() >= float64(wanted) {
			continue
		}
		def := e.Body.def()
		def.Position = site.AddScaled(footprint.Center(), -scale).Add(geom.V(random.spread(slack.X), random.spread(slack.Y)))
		def.Velocity = def.Velocity.Add(geom.V(random.spread(e.VelocitySpread.X), random.spread(e.VelocitySpread.Y)))
		if angle := random.spread(math.Pi); e.RandomAngle {
			def.Angle = angle
		}
		if size := float64(scale * (1 + random.spread(e.SizeSpread))); size != sizeOfDefs {
			for i := range pieces {
				defs[i], sizeOfDefs = pieces[i].scaledDef(size), size
			}
		}
		if _, err := s.addCopy(&e.Body, def, defs); err != nil {
			return err
		}
		if wanted--; wanted == 0 {
			break
		}
	}
	return nil
}

// fit sizes the lattice's cells, and returns how many sites it then has and by what the bodies are scaled.
func (e *fillEntry) fit(grid *lattice) (sites int, scale float64, err error) {
	const shrinkage, mostTries = 0.98, 400
	natural, enough := grid.cell, e.Count
	// At this stretch the cells would just cover the area, were it not for its edges.
	stretch := math.Sqrt(grid.totalArea() / float64(e.Count) / float64(natural.X*grid.rowPitch()))
	if e.Pattern == scatterPattern {
		enough = math.MaxInt
	} else {
		stretch = min(stretch, 1)
	}
	for range mostTries {
		if !e.Shrink {
			stretch = max(stretch, 1)
		}
		grid.cell = natural.Scale(stretch)
		switch sites = grid.count(enough); {
		case *grid.work < 0:
			return 0, 0, e.errorf("area", "it takes too long to search: make it simpler, or nearer to the size that the bodies need")
		case sites >= e.Count:
			return sites, min(stretch, 1), nil
		case stretch == 1 && !e.Shrink:
			return 0, 0, e.errorf("count", `the area has room for %s, not %d: make it larger, or set "shrink"`, bodiesText(sites), e.Count)
		}
		stretch = float64(stretch * shrinkage)
	}
	return 0, 0, e.errorf("area", "it is too thin to hold %s", bodiesText(e.Count))
}

func bodiesText(n int) string {
	if n == 1 {
		return "1 body"
	}
	return fmt.Sprintf("%d bodies", n)
}
