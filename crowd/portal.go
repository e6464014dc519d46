package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// portal is one side of an end of stairs: a line beyond which the ground goes on elsewhere in the world. Its own storey
// is to its left. Portals come in pairs, with the flight's first.
type portal struct {
	segment
	offset Vec  // to the other side
	mouth  quad // a thin strip around it, which is kept clear of walls
	open   bool // routes may lead through it from this side
}

const (
	// mouthDepth is how far, in metres, an end of stairs may be from the edge of its floor.
	mouthDepth = 0.02
	// hair, in metres, keeps a cut from taking the walls that it only touches.
	hair = 1e-4
	// apronDepth is how many cells of the other side each side of a portal copies, so that routes run smoothly across.
	apronDepth = 2.5
	// shortestFlight, in cells, keeps a flight's aprons from reaching its other end.
	shortestFlight = 4
)

func (b *building) newPortal(line segment, offset Vec, open bool) portal {
	along := line.b.Sub(line.a).Unit()
	from, to, depth := line.a.AddScaled(along, hair*b.unit), line.b.AddScaled(along, -hair*b.unit), along.Perp().Scale(mouthDepth*b.unit)
	return portal{line, offset, quad{from.Sub(depth), to.Sub(depth), to.Add(depth), from.Add(depth)}, open}
}

// joinStoreys makes the flights, their stairwells and their portals.
func (b *building) joinStoreys(cell float64) error {
	for i := range b.stairs {
		def, s := &b.stairs[i], &b.storeys[len(b.floors)+i]
		if def.shortest() < (shortestFlight-clearanceSlack)*cell {
			return failure(physics.ErrInvalid, "%s is %.3g long, which needs cells of at most %.3g", b.nameOf(Floor(len(b.floors)+i)), def.shortest(), def.shortest()/shortestFlight)
		}
		outline := def.footprint()
		s.flight = b.newFlight(def, outline.shifted(s.offset))
		for end, id := range [...]Floor{def.Lower, def.Upper} {
			floor := &b.storeys[id]
			well := outline.shifted(floor.offset)
			offset, edge := floor.offset.Sub(s.offset), well.edge(2*end)
			off := b.newPortal(outline.shifted(s.offset).edge(2*end), offset, def.Kind != [...]StairsKind{EscalatorUp, EscalatorDown}[end])
			on := b.newPortal(segment{edge.b, edge.a}, offset.Neg(), def.Kind != [...]StairsKind{EscalatorDown, EscalatorUp}[end])
			s.portals, floor.portals, floor.stairwells = append(s.portals, off), append(floor.portals, on), append(floor.stairwells, well)
			b.portals = append(b.portals, off, on)
		}
	}
	return b.checkLandings()
}

// checkLandings wants floor in front of each end of stairs.
func (b *building) checkLandings() error {
	const samples = 16
	for i, def := range b.stairs {
		for end, id := range [...]Floor{def.Lower, def.Upper} {
			p, floor := &b.portals[4*i+2*end+1], &b.storeys[id]
			for k := range samples {
				at := p.at((float64(k)+0.5)/samples).AddScaled(p.inward(), 1.01*mouthDepth*b.unit)
				if !floor.holds(at) {
					return failure(ErrOutside, "the %s of %s has no walkable ground before it at %s on %s",
						[...]string{"bottom", "top"}[end], b.nameOf(Floor(len(b.floors)+i)), formatPoint(at.Sub(floor.offset)), b.nameOf(id))
				}
			}
		}
	}
	return nil
}

// portalsAt returns those of the storey that a point is on.
func (f *floor) portalsAt(p Vec) []portal { return f.storeys[f.tileAt(p).storey].portals }

func (p *portal) inward() Vec { return p.b.Sub(p.a).Unit().Perp() }

// passes reports whether a path leads out through the portal. Rounding may have left its start just beyond it.
func (p *portal) passes(path segment, slack float64) bool {
	return p.side(path.b) < 0 && p.crosses(segment{path.a.AddScaled(p.inward(), slack), path.b})
}

// twins pairs the nodes at the ends of stairs. Beyond a portal a storey's lattice goes on for a few nodes, its apron,
// and those only copy the real nodes at the other side.
type twins struct{ byApron, byReal []twin }

type twin struct {
	apron, real               int32
	open                      bool // as its portal
	crossesEast, crossesNorth bool // these links of the two nodes cross the portal
}

func (f *floor) apronBox(p *portal) geom.AABB { return p.bounds().Grow((apronDepth + 1) * f.cell) }

func (f *floor) pairTwins() {
	var all []twin
	for k := 0; k < len(f.portals); k += 2 {
		off, on := &f.portals[k], &f.portals[k+1]
		flight, cells := f.storeys[len(f.floors)+k/4].zone, off.offset.Scale(f.perCell)
		onFlight := func(i, j int) bool { return off.side(f.position(i, j)) > 0 }
		for index, p := range f.nodesIn(f.apronBox(off)) {
			i, j := f.placeOf(index)
			other := f.index(min(max(i+int(math.Round(cells.X)), 0), f.cols-1), min(max(j+int(math.Round(cells.Y)), 0), f.rows-1))
			f.tileOf(index).aprons = cmp.Or(f.tileOf(index).aprons, new(nodeSet))
			if other < tileNodes {
				continue
			}
			f.tileOf(other).aprons = cmp.Or(f.tileOf(other).aprons, new(nodeSet))
			t := twin{int32(index), int32(other), off.open, onFlight(i, j) != onFlight(i+1, j), onFlight(i, j) != onFlight(i, j+1)}
			share := p.Sub(off.a).Dot(off.b.Sub(off.a)) / off.b.Sub(off.a).LenSq()
			switch {
			case math.Abs(off.depth(p)) > apronDepth*f.cell:
				continue
			case onFlight(i, j) && (flight.holds(p) || off.mouth.holds(p)):
				t.apron, t.real, t.open = t.real, t.apron, on.open
			case onFlight(i, j) || share <= 0 || share >= 1:
				continue
			}
			if aprons := f.tileOf(int(t.apron)).aprons; !aprons.has(int(t.apron)) {
				aprons.add(int(t.apron))
				all = append(all, t)
			}
		}
	}
	all = slices.DeleteFunc(all, func(t twin) bool { return f.isApron(int(t.real)) }) // two copies could feed each other
	slices.SortFunc(all, func(a, b twin) int { return cmp.Compare(a.apron, b.apron) })
	f.twins = twins{all, slices.Clone(all)}
	slices.SortStableFunc(f.twins.byReal, func(a, b twin) int { return cmp.Compare(a.real, b.real) })
}

func (f *floor) isApron(index int) bool { return f.tileOf(index).aprons.has(index) }

// joinTwins copies the real nodes to the aprons. A link across a portal must clear the walls of both sides.
func (f *floor) joinTwins() {
	for _, t := range f.twins.byApron {
		if n := &f.nodes[t.real]; t.crossesEast || t.crossesNorth {
			i, j := f.placeOf(int(t.apron))
			there := f.measureNode(f.standingAt(i, j), f.standingAt(i+1, j), f.standingAt(i, j+1), f.wallsAt(i, j))
			if t.crossesEast {
				n.east = min(n.east, there.east)
			}
			if t.crossesNorth {
				n.north = min(n.north, there.north)
			}
		}
	}
	for _, t := range f.twins.byApron {
		f.nodes[t.apron] = f.nodes[t.real]
	}
}

// copiesOf returns the twins of a real node.
func (f *floor) copiesOf(index int) []twin {
	if f.tileOf(index).aprons == nil {
		return nil
	}
	list := f.twins.byReal
	from, _ := slices.BinarySearchFunc(list, index, func(t twin, index int) int { return int(t.real) - index })
	to := from
	for to < len(list) && int(list[to].real) == index {
		to++
	}
	return list[from:to]
}

// originalOf returns the node whose cost a node of an apron has, or a void one if no route leads that way.
func (f *floor) originalOf(index int) int {
	list := f.twins.byApron
	if k, found := slices.BinarySearchFunc(list, index, func(t twin, index int) int { return int(t.apron) - index }); found && list[k].open {
		return int(list[k].real)
	}
	return 0
}

// lookAcross adds to an agent's neighbours those that it sees through the ends of stairs.
func (c *Crowd) lookAcross(me *walker, lead Vec, radius float64, s *neighborhood) {
	f, center := c.floor, me.Position.Add(lead)
	portals := f.portalsAt(me.Position)
	for k := range portals {
		p := &portals[k]
		if p.distanceSq(center) > radius*radius || p.depth(me.Position) < -c.space.metres(mouthDepth) {
			continue
		}
		first, from := s.Count, me.Position.Add(p.offset)
		c.grid.alsoWithin(s, from, lead, radius)
		for i := s.Count - 1; i >= first; i-- {
			offset := s.Offset(i)
			path := segment{me.Position, me.Position.Add(offset)}
			if !p.passes(path, c.space.metres(mouthDepth)) {
				s.drop(i)
				continue
			}
			near := max(0, p.side(path.a))
			way := offset.Scale(near / (near - p.side(path.b)))
			if f.blocked(segment{path.a, path.a.Add(way)}) || f.blocked(segment{from.Add(offset), from.Add(way)}) {
				s.drop(i)
			}
		}
	}
}
