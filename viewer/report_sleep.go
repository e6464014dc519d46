package viewer

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/physics"
)

// mostVisited bounds the search of an island for the body that keeps it awake.
const mostVisited = 2000

// whyAwake returns a sentence, which links to the body that is to blame if that is another.
func (v *sight) whyAwake(body physics.Body) row {
	def, _ := v.world.BodyDef(body)
	switch {
	case def.Disabled:
		return row{Label: "It is disabled, so it takes no part in a step."}
	case def.Kind == physics.Static:
		return row{Label: "It is static, so it is neither awake nor asleep."}
	case v.world.Asleep(body):
		return row{Label: "Asleep."}
	case v.world.Config().DisableSleep:
		return row{Label: "Awake, because the world has DisableSleep."}
	}
	if reason := v.restlessness(body); reason != "" {
		return row{Label: "Awake, because it " + reason + "."}
	}
	blame := func(other physics.Body, reason string) row {
		t := thing{body: other}
		return row{Label: fmt.Sprintf("Awake, because it is connected to %s, which %s.", v.session.labelOf(t), reason), Link: t}
	}
	island, listed := []physics.Body{body}, map[physics.Body]bool{body: true}
	for i := 0; i < len(island) && i < mostVisited; i++ {
		for other, conveys := range v.neighborsOf(island[i]) {
			kind, alive := v.world.Kind(other)
			if state, _ := v.world.State(island[i]); conveys && state.Velocity != (geom.Vec{}) {
				return blame(other, "is a conveyor")
			}
			if !alive || listed[other] || kind == physics.Static || v.world.Asleep(other) {
				continue
			}
			listed[other] = true
			if state, _ := v.world.State(other); kind == physics.Dynamic {
				if reason := v.restlessness(other); reason != "" {
					return blame(other, reason)
				}
				island = append(island, other)
			} else if state.Velocity != (geom.Vec{}) || state.Spin != 0 {
				return blame(other, "is kinematic and moves")
			}
		}
	}
	return row{Label: "Awake, though it is still. A body that is far away in its island, or tied to it by a pair force, is not."}
}

// restlessness says what keeps an awake body itself from sleeping, if anything does.
func (v *sight) restlessness(body physics.Body) string {
	def, _ := v.world.BodyDef(body)
	still, accelerating := v.in.Stillness(record.BodyIndex(body.Index()))
	moves := def.Velocity != geom.Vec{} || def.Spin != 0
	switch {
	case def.NeverSleep && v.isAgent(body):
		return "is an agent, and agents never sleep"
	case def.NeverSleep:
		return "has NeverSleep"
	case def.Kind == physics.Kinematic && moves:
		return "is kinematic and moves"
	case still == 0 && moves:
		return "is moving"
	case accelerating:
		return "is slow but keeps gaining speed"
	case still < tuning.TimeToSleep:
		return fmt.Sprintf("was moving, pushed or changed %.2f s ago, and sleep takes %g s", still, float64(tuning.TimeToSleep))
	}
	return ""
}

func (v *sight) isAgent(body physics.Body) (is bool) {
	if v.crowd != nil {
		_, is = v.crowd.Agent(body)
	}
	return is
}

// neighborsOf yields what a body touches or is jointed to, and whether by a conveyor's surface.
func (v *sight) neighborsOf(body physics.Body) func(yield func(physics.Body, bool) bool) {
	return func(yield func(physics.Body, bool) bool) {
		for c := range v.world.Contacts(body) {
			if info, _ := v.world.ShapeInfo(c.B.Shape); !yield(c.B.Body, info.Material.ConveyorSpeed != 0) {
				return
			}
		}
		for joint := range v.world.JointsOf(body) {
			state, _ := v.world.JointState(joint)
			if def, _ := v.world.JointDef(joint); !isFilter(def) && (!yield(state.A, false) || !yield(state.B, false)) {
				return
			}
		}
	}
}
