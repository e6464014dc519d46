package scenefile

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Origins holds the values that bodies and joints were made with. A world cannot give them back exactly,
// since it stores a centre of mass, a cosine and a sine, and anchors in each body's frame.
// The zero Origins records nothing.
type Origins struct {
	bodies map[physics.Body]pose
	joints map[physics.Joint]physics.JointDef
}

type pose struct {
	position geom.Vec
	angle    float64
}

// NewOrigins returns Origins that record.
func NewOrigins() Origins {
	return Origins{map[physics.Body]pose{}, map[physics.Joint]physics.JointDef{}}
}

// AddBody records where a body has just been added, unless the world can tell.
func (o Origins) AddBody(world *physics.World, body physics.Body, position geom.Vec, angle float64) {
	if o.bodies == nil {
		return
	}
	if state, _ := world.State(body); angle != 0 || state.Position != position {
		o.bodies[body] = pose{position, angle}
	}
}

// AddJoint records a joint's definition.
func (o Origins) AddJoint(joint physics.Joint, def physics.JointDef) {
	if o.joints != nil {
		o.joints[joint] = def
	}
}
