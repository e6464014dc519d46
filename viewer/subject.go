package viewer

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// subject is a world, with the crowd or the fluid that steps it, if there is one.
type subject struct {
	world *physics.World
	crowd *crowd.Crowd
	fluid *fluid.Fluid
}

func (s subject) appendSnapshot(buf []byte) []byte {
	switch {
	case s.crowd != nil:
		return s.crowd.AppendSnapshot(buf)
	case s.fluid != nil:
		return s.fluid.AppendSnapshot(buf)
	}
	return s.world.AppendSnapshot(buf)
}

func (s subject) restore(state []byte) error {
	snapshot, err := snapshotIn(state)
	switch {
	case err != nil:
		return err
	case s.crowd != nil:
		return s.crowd.Restore(snapshot)
	case s.fluid != nil:
		return s.fluid.Restore(snapshot)
	}
	return s.world.Restore(snapshot)
}

// blankCopy returns a subject that can restore this one's snapshots.
func (s subject) blankCopy() (blank subject, err error) {
	switch blank.world, err = physics.NewWorld(physics.Config{Workers: 1}); {
	case err != nil:
	case s.crowd != nil:
		blank.crowd, err = crowd.New(blank.world, crowd.Config{})
	case s.fluid != nil:
		blank.fluid, err = fluid.New(blank.world, fluid.Config{Spacing: 1})
	}
	return blank, err
}

// exhibit is a live subject and how to present it. It belongs to the goroutine that steps it.
type exhibit struct {
	subject
	Options
	steps int     // taken so far
	dt    float64 // of the last

	// Only a scene has these.
	sim         *scene.Simulation
	scenes      []listing
	scene       int
	bodies      int
	forceChains bool
	lineNames   map[crowd.Line]string
}

// appendState appends a scene's checkpoint, which also has its names, its count of steps and its timed changes. For a
// program's world, and a scene whose Go code no checkpoint can hold, it appends a snapshot.
func (e *exhibit) appendState(buf []byte) []byte {
	if e.sim != nil {
		if checkpoint, err := e.sim.AppendCheckpoint(buf); err == nil {
			return checkpoint
		}
	}
	return e.appendSnapshot(buf)
}

// snapshotIn returns the snapshot in what appendState wrote.
func snapshotIn(state []byte) ([]byte, error) {
	if !scene.IsCheckpoint(state) {
		return state, nil
	}
	sections, err := wire.Format{Magic: string(state[:8]), Version: math.MaxUint32}.Open(state)
	snapshot := sections.Find("SNAP")
	return snapshot.Rest(), err
}

// thing is a body or a joint, or with two zero handles nothing. Its text is that of its handle.
type thing struct {
	body  physics.Body
	joint physics.Joint
}

func (t thing) isJoint() bool { return t.joint != physics.Joint{} }

func (t thing) MarshalText() ([]byte, error) {
	switch {
	case t == thing{}:
		return nil, nil
	case t.isJoint():
		return t.joint.MarshalText()
	}
	return t.body.MarshalText()
}

func (t *thing) UnmarshalText(text []byte) error {
	if *t = (thing{}); len(text) == 0 || t.joint.UnmarshalText(text) == nil {
		return nil
	}
	return t.body.UnmarshalText(text)
}

// nameOf returns the name that the program or the scene gives, or "".
func (e *exhibit) nameOf(t thing) string {
	switch {
	case t.isJoint() && e.JointName != nil:
		return e.JointName(t.joint)
	case t.body != physics.Body{} && e.Name != nil:
		return e.Name(t.body)
	}
	return ""
}

// labelOf returns a thing's name, or else its number.
func (e *exhibit) labelOf(t thing) string {
	walls, _ := e.world.Walls()
	switch {
	case t.isJoint():
		return cmp.Or(e.nameOf(t), fmt.Sprint("joint ", t.joint.Index()))
	case t == thing{}:
		return "the world"
	case t.body == walls:
		return "the walls"
	}
	return cmp.Or(e.nameOf(t), fmt.Sprint("body ", t.body.Index()))
}
