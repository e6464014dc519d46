package scenefile

import (
	"unicode/utf8"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func (s *Instance) shapeDefs(entries []shapeEntry) (defs []physics.ShapeDef, err error) {
	yDown := s.doc.View != nil && s.doc.View.YDown
	for i := range entries {
		if defs, err = entries[i].appendDefs(defs, yDown); err != nil {
			return nil, err
		}
	}
	return defs, nil
}

// appendDefs appends the entry's convex pieces. The engine reports their faults when they are added.
func (e *shapeEntry) appendDefs(defs []physics.ShapeDef, yDown bool) ([]physics.ShapeDef, error) {
	first := len(defs)
	switch {
	case e.Holes != nil && e.Outline == nil:
		return nil, e.errorf("holes", `only an "outline" has holes`)
	case e.TileSize != 1 && e.Tiles == nil:
		return nil, e.errorf("tile_size", `only "tiles" have it`)
	case e.Capsule != nil && e.Radius == 0:
		return nil, e.errorf("capsule", `it needs a "radius" above 0`)
	case e.Circle != 0:
		defs = append(defs, physics.Circle(e.Circle))
	case e.Box != nil:
		defs = append(defs, physics.Box(e.Box.X, e.Box.Y))
	case e.Polygon != nil:
		defs = append(defs, physics.Polygon(e.Polygon...))
	case e.Segment != nil:
		defs = append(defs, physics.Segment(e.Segment[0], e.Segment[1]))
	case e.Capsule != nil:
		defs = append(defs, physics.Segment(e.Capsule[0], e.Capsule[1]))
	case e.Chain != nil:
		defs = append(defs, physics.Chain(e.Chain...)...)
	case e.Loop != nil:
		defs = append(defs, physics.Loop(e.Loop...)...)
	case e.Outline != nil:
		defs = append(defs, physics.Outline(e.Outline, e.Holes...)...)
	default:
		defs = append(defs, e.tiles(yDown)...)
	}
	for i := first; i < len(defs); i++ {
		defs[i] = e.withProperties(defs[i])
	}
	return defs, nil
}

func (e *shapeEntry) tiles(yDown bool) physics.Pieces {
	rows := make([][]rune, len(e.Tiles))
	for i, text := range e.Tiles {
		if !yDown {
			i = len(rows) - 1 - i
		}
		rows[i] = []rune(text)
	}
	return physics.Tiles(e.tileColumns(), len(rows), e.TileSize, func(column, row int) bool {
		return column < len(rows[row]) && rows[row][column] != ' ' && rows[row][column] != '.'
	})
}

func (e *shapeEntry) tileColumns() (columns int) {
	for _, row := range e.Tiles {
		columns = max(columns, utf8.RuneCountInString(row))
	}
	return columns
}

// withProperties gives a piece the entry's material, filter, flags and placement.
func (e *shapeEntry) withProperties(def physics.ShapeDef) physics.ShapeDef {
	def = def.Rounded(e.Radius).WithDensity(e.Density).WithFriction(e.Friction).WithRestitution(e.Restitution).
		WithRollingResistance(e.RollingResistance).WithConveyorSpeed(e.ConveyorSpeed).
		WithFilter(e.filter()).WithUserData(e.UserData)
	if e.OneWay != nil {
		def = def.OneWay(*e.OneWay)
	}
	if e.Sensor {
		def = def.AsSensor()
	}
	if e.ContactHook {
		def = def.WithContactHook()
	}
	if e.HitEvents {
		def = def.WithHitEvents()
	}
	if e.Offset != (geom.Vec{}) || e.Angle != 0 {
		def = def.At(e.Offset, e.Angle)
	}
	return def
}

func (f *filterKeys) filter() physics.Filter {
	return physics.Filter{Layers: layerBits(f.Layers), Ignore: layerBits(f.Ignore), Group: f.Group}
}

func filterKeysOf(f physics.Filter) filterKeys {
	return filterKeys{layerList(f.Layers), layerList(f.Ignore), f.Group}
}

func layerBits(layers []int) (bits uint64) {
	for _, layer := range layers {
		bits |= 1 << layer
	}
	return bits
}

func layerList(bits uint64) (layers []int) {
	for layer := 0; bits>>layer != 0; layer++ {
		if bits>>layer&1 != 0 {
			layers = append(layers, layer)
		}
	}
	return layers
}

// convexEntries checks shapes, and returns an entry for each of their convex pieces.
func (s *Instance) convexEntries(entries []shapeEntry) (convex []shapeEntry, err error) {
	for i := range entries {
		defs, err := s.shapeDefs(entries[i : i+1])
		if err != nil {
			return nil, err
		}
		pieces, err := describeDefs(defs...)
		if err != nil {
			return nil, entries[i].wrap(err)
		}
		convex = append(convex, pieces...)
	}
	return convex, nil
}

// describeDefs turns definitions into entries. A ShapeDef is opaque, so it adds them to a scratch world.
func describeDefs(defs ...physics.ShapeDef) ([]shapeEntry, error) {
	world, err := physics.NewWorld(physics.Config{Workers: 1})
	if err != nil {
		return nil, err
	}
	defer world.Close()
	body, err := world.Add(physics.BodyDef{Kind: physics.Static, Disabled: true}, defs...)
	return describeShapes(world, body), err
}

// describeShapes returns entries that make a body's shapes again, bit for bit.
func describeShapes(world *physics.World, body physics.Body) (entries []shapeEntry) {
	for shape := range world.Shapes(body) {
		info, _ := world.ShapeInfo(shape)
		convex, _ := world.Geometry(shape)
		m := info.Material
		e := shapeEntry{
			Radius: convex.Radius, TileSize: 1,
			Density: m.Density, Friction: m.Friction, Restitution: m.Restitution,
			RollingResistance: m.RollingResistance, ConveyorSpeed: m.ConveyorSpeed,
			Sensor: info.Sensor, HitEvents: info.HitEvents, ContactHook: info.Hooked, filterKeys: filterKeysOf(info.Filter), UserData: info.UserData,
		}
		if info.OneWay != (geom.Vec{}) {
			e.OneWay = new(info.OneWay)
		}
		switch p := convex.Points; {
		case len(p) == 1:
			e.Circle, e.Radius, e.Offset = convex.Radius, 0, p[0]
		case len(p) == 2 && convex.Radius > 0:
			e.Capsule = (*[2]geom.Vec)(p)
		case len(p) == 2:
			e.Segment = (*[2]geom.Vec)(p)
		case len(p) == 4 && p[0] == p[2].Neg() && p[1] == p[3].Neg() && p[1] == geom.V(p[2].X, p[0].Y):
			e.Box = new(p[2].Scale(2))
		default:
			e.Polygon = p
		}
		entries = append(entries, e)
	}
	return entries
}

// core returns the points and the radius of an entry from describeShapes.
func (e *shapeEntry) core() ([]geom.Vec, float64) {
	switch {
	case e.Circle != 0:
		return []geom.Vec{e.Offset}, e.Circle
	case e.Box != nil:
		x, y := float64(e.Box.X/2), float64(e.Box.Y/2)
		return []geom.Vec{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}, e.Radius
	case e.Capsule != nil:
		return e.Capsule[:], e.Radius
	case e.Segment != nil:
		return e.Segment[:], e.Radius
	default:
		return e.Polygon, e.Radius
	}
}

// scaledDef returns an entry from describeShapes as a definition, grown about the body's origin.
func (e *shapeEntry) scaledDef(scale float64) physics.ShapeDef {
	scaled := *e
	scaled.Radius, scaled.Offset = float64(e.Radius*scale), e.Offset.Scale(scale)
	if e.Circle != 0 {
		return scaled.withProperties(physics.Circle(float64(e.Circle * scale)))
	}
	core, _ := e.core()
	points := make([]geom.Vec, len(core))
	for i, p := range core {
		points[i] = p.Scale(scale)
	}
	if len(points) == 2 {
		return scaled.withProperties(physics.Segment(points[0], points[1]))
	}
	return scaled.withProperties(physics.Polygon(points...))
}
