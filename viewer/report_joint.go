package viewer

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// jointKind is such as "revolute joint".
func jointKind(def physics.JointDef) string {
	return strings.ToLower(inWords(reflect.TypeOf(def).Name()))
}

func (v *sight) reportJoint(r *report, joint physics.Joint) {
	state, alive := v.world.JointState(joint)
	if !alive {
		return
	}
	def, _ := v.world.JointDef(joint)
	r.Kind = jointKind(def)
	v.locate(r, state.AnchorB)
	a, b := thing{body: state.A}, thing{body: state.B}
	r.add("Joint",
		row{Label: "Handle", Value: joint.String()},
		row{Label: "User data", Value: fmt.Sprint(state.UserData)},
		row{Label: "Body A", Value: v.session.labelOf(a), Link: a},
		row{Label: "Body B", Value: v.session.labelOf(b), Link: b},
		row{Label: "Position", Value: measure(state.Position) + v.unit("m")},
		row{Label: "Speed", Value: v.speed(state.Speed)},
		row{Label: "Angle", Value: measure(state.Angle) + " rad"},
		row{Label: "Spin", Value: measure(state.Spin) + " rad/s"},
	)
	r.add("Load on body B",
		row{Label: "Force", Value: v.force(state.Force.Len())},
		row{Label: "Along x, y", Value: v.forcePair(state.Force)},
		row{Label: "Torque", Value: figure(state.Torque) + v.unit("N m")},
	)
	r.add("Settings", settings("", reflect.ValueOf(def), "A", "B", "Anchor", "AnchorA", "AnchorB", "Offset", "Angle", "UserData")...)
	r.Drawn = append(r.Drawn, newRegion(anchorsKind, "", v.session.origin, []geom.Vec{state.AnchorA, state.AnchorB}))
	v.drawForces(r, []push{{at: state.AnchorB, force: state.Force}})
}
