package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// ErrUnsavable is wrapped by the error for a simulation that no scene file describes exactly.
var ErrUnsavable = errors.New("cannot be saved as a scene file")

// Save writes a simulation that has not yet stepped as a scene file, which runs to the same bits. To be
// sure of that it loads what it would write and compares the two worlds, and otherwise writes nothing.
//
// A file cannot hold Go code, so BeforeStep and a custom field are refused, as is a crowd or a fluid that did not
// come from a file. Status, which changes nothing, is left out. To save a run that is under way, use
// [Simulation.AppendCheckpoint].
func Save(w io.Writer, sim *Simulation) error {
	text, err := sim.asFile()
	if err != nil {
		return fmt.Errorf("scene %s %w: %w", sim.scene.Name, ErrUnsavable, err)
	}
	_, err = w.Write(text)
	return err
}

func (s *Simulation) asFile() ([]byte, error) {
	switch {
	case s.err != nil:
		return nil, s.err
	case s.taken > 0 || s.World.Time() > 0:
		return nil, errors.New("it is under way")
	case s.BeforeStep != nil || bridge.Of(s.World).HasCustomField():
		return nil, errors.New("it is driven by Go code")
	case s.Crowd != nil && (s.file == nil || s.file.Crowd == nil):
		return nil, errors.New("its crowd was made by Go code")
	case s.Fluid != nil && (s.file == nil || s.file.Fluid == nil):
		return nil, errors.New("its fluid was made by Go code")
	}
	text, err := s.encode()
	if err != nil {
		return nil, err
	}
	loaded, err := Load("the file", bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	twin, err := loaded.Start(Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	defer twin.Close()
	if twin.Setup.Dt != s.Setup.Dt || !bytes.Equal(twin.appendSnapshot(nil), s.appendSnapshot(nil)) {
		return nil, errors.New("the file would not give exactly the same world: " +
			"make bodies and joints with the Simulation's methods, and change or remove none before saving")
	}
	return text, nil
}

// encode returns the file that the simulation came from, or else one that describes its world.
func (s *Simulation) encode() ([]byte, error) {
	if s.file != nil {
		return s.file.Encode(), nil
	}
	description := scenefile.Description{
		Settings: scenefile.Settings{
			About: s.scene.About, Warmup: s.scene.Warmup, Steps: s.scene.Steps, Config: s.Setup.Config, Dt: s.Setup.Dt,
			View: s.Setup.View, YDown: s.Setup.YDown, Watch: s.Setup.Watch, Help: s.Setup.Help, ForceChains: s.Setup.ForceChains,
		},
		World: s.World, Names: s.names, Origins: s.origins,
	}
	return description.Encode()
}
