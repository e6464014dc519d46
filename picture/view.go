package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// The limits and the default of a picture's sides, in pixels.
const (
	minSide     = 16
	maxSide     = 4096
	defaultSide = 960
)

// Size is that of a picture in pixels. With no Height, Width is its longer side and its shape is the
// view's. The zero Size has a longer side of 960. Sides are clamped to the range from 16 to 4,096.
type Size struct{ Width, Height int }

// UnmarshalText reads "800x600" or "800".
func (s *Size) UnmarshalText(text []byte) error {
	var sides [2]int
	for i, side := range strings.SplitN(strings.ToLower(string(text)), "x", 2) {
		n, err := strconv.Atoi(side)
		if err != nil || n < minSide || n > maxSide {
			return fmt.Errorf("%.30q is not a size: want WIDTHxHEIGHT or the longer side, from %d to %d pixels", text, minSide, maxSide)
		}
		sides[i] = n
	}
	*s = Size{sides[0], sides[1]}
	return nil
}

// camera maps the world to pixels. It subtracts before it scales, which keeps map coordinates precise.
type camera struct {
	width, height int
	center        geom.Vec
	scale         float64 // Pixels to a unit.
	down          float64 // 1 if y grows downward in the world as it does in the picture, else -1.
}

func newCamera(view geom.AABB, size Size, yDown bool) camera {
	extent := view.Size()
	clamp := func(side int) int { return min(max(side, minSide), maxSide) }
	c := camera{width: clamp(cmp.Or(size.Width, defaultSide)), height: clamp(size.Height), center: view.Center(), down: -1}
	if size.Height == 0 {
		perUnit := float64(c.width) / max(extent.X, extent.Y)
		c.width, c.height = max(minSide, int(math.Round(extent.X*perUnit))), max(minSide, int(math.Round(extent.Y*perUnit)))
	}
	c.scale = min(float64(c.width)/extent.X, float64(c.height)/extent.Y)
	if yDown {
		c.down = 1
	}
	return c
}

func (c *camera) half() geom.Vec { return geom.V(float64(c.width)/2, float64(c.height)/2) }

func (c *camera) pixel(p geom.Vec) geom.Vec {
	p = p.Sub(c.center).Scale(c.scale)
	return c.half().Add(geom.V(p.X, float64(c.down*p.Y)))
}

func (c *camera) point(pixel geom.Vec) geom.Vec {
	p := pixel.Sub(c.half())
	return c.center.AddScaled(geom.V(p.X, c.down*p.Y), 1/c.scale)
}

func (c *camera) seen() geom.AABB {
	return boxOf([]geom.Vec{c.point(geom.Vec{}), c.point(c.half().Scale(2))})
}

func hasArea(box geom.AABB) bool {
	size := box.Size()
	return size.X > 0 && size.Y > 0 && size.X+size.Y < math.MaxFloat64
}

// viewOf returns the scene's own view, or else one that fits the world as it is now.
func viewOf(sim *scene.Simulation) geom.AABB {
	if view := sim.Setup.View; hasArea(view) {
		if sim.Crowd != nil { // Its view may be just its floor, whose walls should show.
			view = view.Grow(view.Size().Len() / 80)
		}
		return view
	}
	view := content(sim)
	config := sim.World.Config()
	b := config.Bounds
	view.Min.X, view.Max.X = bounded(view.Min.X, view.Max.X, b.Min.X, b.Max.X, b.MinX, b.MaxX)
	view.Min.Y, view.Max.Y = bounded(view.Min.Y, view.Max.Y, b.Min.Y, b.Max.Y, b.MinY, b.MaxY)

	// Leave a margin, and keep the picture from being a sliver. A periodic axis shows just one period.
	size := view.Size()
	longer := max(size.X, size.Y, config.UnitsPerMeter/100, view.Center().Len()*1e-9)
	margin := geom.V(max(longer/30, (longer*2/3-size.X)/2), max(longer/30, (longer/4-size.Y)/2))
	if b.MinX == physics.Periodic {
		margin.X = 0
	}
	if b.MinY == physics.Periodic {
		margin.Y = 0
	}
	view = geom.AABB{Min: view.Min.Sub(margin), Max: view.Max.Add(margin)}
	if spare := margin.Y - longer/30; b.MinY == physics.Wall && b.MaxY == physics.Open {
		view = view.Shift(geom.V(0, spare)) // Sky is of more use than the inside of the floor.
	} else if b.MinY == physics.Open && b.MaxY == physics.Wall {
		view = view.Shift(geom.V(0, -spare))
	}
	return view
}

// bounded moves the ends of a span to those sides of the world's bounds that are closed.
func bounded(low, high, lowEdge, highEdge float64, lowSide, highSide physics.Side) (float64, float64) {
	if lowSide != physics.Open {
		low, high = lowEdge, max(high, lowEdge)
	}
	if highSide != physics.Open {
		low, high = min(low, highEdge), highEdge
	}
	return low, high
}

// content returns the box around all particles, and all shapes but the walls of Bounds. Of scenery that dwarfs all the
// rest, such as a very wide ground, it takes only the nearest part. A crowd's floor counts whole.
func content(sim *scene.Simulation) geom.AABB {
	dwarfs := 4.0
	if sim.Fluid != nil {
		dwarfs = 16 // A liquid spreads far.
	}
	var scenery []geom.AABB
	box, wet := liquidBox(sim.Fluid)
	empty := !wet
	w := sim.World
	walls, _ := w.Walls()
	for body := range w.Bodies() {
		def, _ := w.BodyDef(body)
		if body == walls || def.Disabled {
			continue
		}
		state, _ := w.State(body)
		for shape := range w.Shapes(body) {
			convex, _ := w.Geometry(shape)
			switch bounds := convex.Bounds(state.Pose()); {
			case def.Kind == physics.Static:
				scenery = append(scenery, bounds)
			case empty:
				box, empty = bounds, false
			default:
				box = box.Union(bounds)
			}
		}
	}
	whole := empty || sim.Crowd != nil
	if empty && len(scenery) > 0 {
		box = scenery[0]
	}
	slices.SortStableFunc(scenery, func(a, b geom.AABB) int { return cmp.Compare(a.Size().LenSq(), b.Size().LenSq()) })
	for _, piece := range scenery {
		if !whole && piece.Size().Len() > dwarfs*box.Size().Len() {
			c := box.Center()
			nearest := geom.V(min(max(c.X, piece.Min.X), piece.Max.X), min(max(c.Y, piece.Min.Y), piece.Max.Y))
			piece = geom.AABB{Min: nearest, Max: nearest}
		}
		box = box.Union(piece)
	}
	return box
}
