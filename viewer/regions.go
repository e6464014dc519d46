package viewer

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// region is a place that acts on bodies and is not a shape.
type region struct {
	Kind  string         `json:"kind"`  // a class in page/style.css
	Loops [][][2]float64 `json:"loops"` // the outline, then its holes
}

// regionsOf returns the exits, emitters, sinks, pools and bounded fields, relative to an origin.
func regionsOf(sim *scene.Simulation, origin geom.Vec) (regions []region) {
	add := func(kind string, loops ...[]geom.Vec) {
		r := region{kind, make([][][2]float64, len(loops))}
		for i, loop := range loops {
			for _, p := range loop {
				r.Loops[i] = append(r.Loops[i], [...]float64{p.X - origin.X, p.Y - origin.Y})
			}
		}
		regions = append(regions, r)
	}
	if sim.Crowd != nil {
		for _, area := range sim.Crowd.Exits() {
			for _, polygon := range area {
				add("exit", append([][]geom.Vec{polygon.Outline}, polygon.Holes...)...)
			}
		}
	}
	world := sim.World
	for emitter := range world.Emitters() {
		info, _ := world.EmitterInfo(emitter)
		add("emitter", cornersOf(info.Def.Region))
	}
	for sink := range world.Sinks() {
		info, _ := world.SinkInfo(sink)
		add("sink", cornersOf(info.Def.Region))
	}
	for pool := range world.Waters() {
		def, _ := world.WaterDef(pool)
		corners := def.Corners()
		add("water", corners[:])
	}
	for field := range world.Fields() {
		if def, _ := world.FieldDef(field); reachOf(def) != (geom.AABB{}) {
			add("field", cornersOf(reachOf(def)))
		}
	}
	return regions
}

func cornersOf(box geom.AABB) []geom.Vec {
	return []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

// reachOf returns a field's region, which is zero if it has none.
func reachOf(def physics.FieldDef) geom.AABB {
	switch def := def.(type) {
	case physics.UniformField:
		return def.Region
	case physics.RadialField:
		return def.Region
	case physics.VortexField:
		return def.Region
	case physics.WindField:
		return def.Region
	}
	return geom.AABB{}
}
