package bench

import (
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// progressLabel starts the status of this package's crowds. The mean distance that their agents have
// come toward their goals follows it.
const progressLabel = "mean progress"

// meanProgress reads the distance from a simulation's status. It is 0 for any other scene.
func meanProgress(sim *scene.Simulation) (distance float64) {
	if sim.Status != nil {
		_, _ = fmt.Sscanf(sim.Status(), progressLabel+" %g", &distance) // Another status leaves it 0.
	}
	return distance
}

// origins holds where each agent started, by the index of its body.
type origins []physics.Vec

func (o *origins) note(body physics.Body, at physics.Vec) {
	*o = buffer.Extended(*o, max(len(*o), body.Index()+1))
	(*o)[body.Index()] = at
}

// status takes the agents' present positions as their origins. It tells how far they have come
// from there, in the direction that toward gives for each.
func (o *origins) status(people *crowd.Crowd, toward func(goal crowd.Goal, origin physics.Vec) physics.Vec) func() string {
	for _, a := range people.AppendAgents(nil) {
		o.note(a.Body, a.Position)
	}
	var agents []crowd.Agent // kept, since a viewer asks in every frame
	return func() string {
		sum := 0.0
		agents = people.AppendAgents(agents[:0])
		for _, a := range agents {
			origin := (*o)[a.Body.Index()]
			sum += a.Position.Sub(origin).Dot(toward(a.Goal, origin).Unit())
		}
		return fmt.Sprintf("%s %.4f m", progressLabel, sum/float64(max(len(agents), 1)))
	}
}
