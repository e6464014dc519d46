package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Teleport puts a body's origin at a position and an angle, without sweeping it there. Its velocity stays
// as it was. Bodies that are jointed to it are drawn after it over the next steps, at a bounded speed;
// [World.TeleportJointed] takes them along at once.
func (w *World) Teleport(b Body, position Vec, angle float64) error {
	if err := w.checkTeleport(b, position, angle); err != nil {
		return err
	}
	w.sleepers.WakeAround(b.index())
	w.store.Place(w.store.Row(b.index()), geom.Pose{Position: position, Rotation: geom.Rotation(angle)})
	w.bodyArrived(b.index())
	w.joints.NoteTeleport(b.index())
	return nil
}

func (w *World) checkTeleport(b Body, position Vec, angle float64) error {
	var k check.Values
	k.Vec("position", position)
	k.Number("angle", angle)
	_, err := w.checked(b, k)
	return err
}

// TeleportJointed is [World.Teleport] for a body together with every dynamic body that joints connect to it,
// as if they were one. Their velocities turn with them. It does not reach through a [FilterJoint], or past a
// static or kinematic body other than b, and an anchor on one of those or on the world stays where it is.
func (w *World) TeleportJointed(b Body, position Vec, angle float64) error {
	if err := w.checkTeleport(b, position, angle); err != nil {
		return err
	}
	set, from := w.jointedSet(b.index()), w.store.Pose(w.store.Row(b.index()))
	to := geom.Pose{Position: position, Rotation: geom.Rotation(angle)}
	var k check.Values
	for i := range set {
		set[i].pose = geom.Pose{Position: to.Apply(from.Rotation.Unapply(set[i].pose.Position)), Rotation: to.Rotation.Mul(from.Rotation.Relative(set[i].pose.Rotation))}
		k.Vec("the position of a jointed body", set[i].pose.Position)
	}
	if set[0].pose = to; k.Err != nil {
		return k.Err
	}
	for _, member := range set {
		w.store.TouchBody(member.body) // a disabled one is not woken, so a History would miss it
		w.sleepers.WakeAround(member.body)
	}
	for _, member := range set {
		row := w.store.Row(member.body)
		w.store.Place(row, member.pose)
		velocity := check.CappedVec(to.Rotation.Apply(from.Rotation.Unapply(w.store.Velocity(row))))
		w.store.Env.VX[row], w.store.Env.VY[row] = velocity.X, velocity.Y
		w.store.StopOnLockedAxes(row)
	}
	for _, member := range set {
		w.bodyArrived(member.body)
		w.joints.Remesh(member.body)
	}
	return nil
}

type jointedMember struct {
	body record.BodyIndex
	pose geom.Pose
}

// jointedSet lists a body and the dynamic ones that joints connect to it, with their positions relative to its
// own. Those are summed along the joints, so that they hold across periodic sides.
func (w *World) jointedSet(first record.BodyIndex) []jointedMember {
	set, listed := []jointedMember{{first, geom.Pose{Rotation: w.store.Rotation(w.store.Row(first))}}}, map[record.BodyIndex]bool{first: true}
	for i := 0; i < len(set); i++ {
		here := w.store.Pose(w.store.Row(set[i].body)).Position
		for other := range w.joints.Neighbors(set[i].body) {
			if !listed[other] && w.store.Bodies[other].Kind == store.Dynamic {
				pose := w.store.Pose(w.store.Row(other))
				pose.Position = set[i].pose.Position.Add(w.store.NearestImage(pose.Position.Sub(here)))
				set, listed[other] = append(set, jointedMember{other, pose}), true
			}
		}
	}
	return set
}
