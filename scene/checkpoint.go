package scene

import (
	"errors"
	"fmt"
	"maps"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// ErrUnresumable is wrapped by the error for a simulation that no checkpoint can hold, and for a checkpoint
// that needs Go code which is not at hand.
var ErrUnresumable = errors.New("cannot be resumed")

// AppendCheckpoint appends to buf all that the simulation needs to go on with the same bits: a snapshot of its world,
// crowd or fluid, its count of steps, its names and Setup, and the scene file's timed changes. [Resume] opens the bytes
// in any process, as "jostle run" and "jostle view" do, and [Simulation.Restore] goes back to them.
//
// A scene that has BeforeStep, a contact hook or a custom field must set Memory, or the error wraps [ErrUnresumable].
func (s *Simulation) AppendCheckpoint(buf []byte) ([]byte, error) {
	code, err := s.codeState()
	if err != nil {
		return buf, fmt.Errorf("scene %s %w from a checkpoint: %w", s.scene.Name, ErrUnresumable, err)
	}
	return s.writeCheckpoint(buf, code), nil
}

// codeState returns nil for a scene that needs no Go code to go on.
func (s *Simulation) codeState() (*codeState, error) {
	engine := bridge.Of(s.World)
	switch {
	case s.err != nil:
		return nil, s.err
	case s.Crowd != nil && s.Fluid != nil:
		return nil, errCrowdAndFluid
	case s.Memory == nil && (s.BeforeStep != nil || engine.HasCustomField() || engine.HasContactHook()):
		return nil, errors.New("it is driven by Go code, which does not say in Simulation.Memory what it remembers")
	case s.Memory == nil:
		return nil, nil
	}
	variables, err := s.Memory.encode()
	if err != nil {
		return nil, err
	}
	events, err := engine.EncodeEvents()
	return &codeState{variables, string(events)}, err
}

func (s *Simulation) appendSnapshot(buf []byte) []byte {
	switch {
	case s.Crowd != nil:
		return s.Crowd.AppendSnapshot(buf) // It holds the world's.
	case s.Fluid != nil:
		return s.Fluid.AppendSnapshot(buf) // Likewise.
	}
	return s.World.AppendSnapshot(buf)
}

// resumingFile returns the scene file's instance if a checkpoint has to hold it.
func (s *Simulation) resumingFile() *scenefile.Instance {
	if s.file == nil || !s.file.NeededToResume() {
		return nil
	}
	return s.file
}

// Restore takes the simulation to a checkpoint of the same scene, size and seed, whether earlier or later. The same
// calls then give the same bits. After an error the simulation is unchanged.
func (s *Simulation) Restore(checkpoint []byte) error {
	c, err := readCheckpoint(checkpoint)
	if err == nil {
		err = s.restore(c)
	}
	if err != nil {
		return fmt.Errorf("scene %s: %w", s.scene.Name, err)
	}
	return nil
}

var errOtherScene = errors.New("the checkpoint is of another scene, size or seed")

// restore stages every part before the snapshot is restored, which is the last thing that can fail.
func (s *Simulation) restore(c *checkpoint) error {
	file := s.resumingFile()
	if (file == nil) != (c.file == nil) || (s.Memory == nil) != (c.code == nil) ||
		(file != nil || c.code != nil) && (s.recipe.bodies != c.recipe.bodies || s.recipe.seed != c.recipe.seed) {
		return errOtherScene
	}
	var adoptions []func()
	if file != nil {
		adopt, fits := file.Stage(c.file.progress)
		if _, text := file.Source(); !fits || text != c.file.text {
			return errOtherScene
		}
		adoptions = append(adoptions, adopt)
	}
	if c.code != nil {
		adoptVariables, err := s.Memory.stage(c.code.variables)
		if err != nil {
			return err
		}
		adoptEvents, err := bridge.Of(s.World).DecodeEvents([]byte(c.code.events))
		if err != nil {
			return fmt.Errorf("%w: its events: %w", physics.ErrDamagedSnapshot, err)
		}
		adoptions = append(adoptions, adoptVariables, adoptEvents)
	}
	if err := s.restoreSnapshot(c.snapshot); err != nil {
		return err
	}
	for _, adopt := range adoptions {
		adopt()
	}
	clear(s.names) // The scene file's instance shares the map.
	maps.Copy(s.names, c.names)
	s.recipe, s.taken, s.Note, s.origins = c.recipe, c.taken, c.note, scenefile.Origins{}
	s.Setup.Dt = c.setup.Dt
	return nil
}

func (s *Simulation) restoreSnapshot(snapshot []byte) error {
	switch hasCrowd, hasFluid := startsAs(snapshot, crowdMagic), startsAs(snapshot, fluidMagic); {
	case hasCrowd != (s.Crowd != nil) || hasFluid != (s.Fluid != nil):
		return errOtherScene
	case hasCrowd:
		return s.Crowd.Restore(snapshot)
	case hasFluid:
		return s.Fluid.Restore(snapshot)
	}
	return s.World.Restore(snapshot)
}
