package viewer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/jostle/jostle/scene"
)

// verb is what a browser asks for.
type verb string

const (
	verbReady   verb = "ready" // for one more frame
	verbPause   verb = "pause"
	verbResume  verb = "resume"
	verbStep    verb = "step"
	verbReset   verb = "reset"
	verbPick    verb = "pick"
	verbKeys    verb = "keys"
	verbShow    verb = "show"
	verbGrab    verb = "grab"
	verbDrag    verb = "drag"
	verbRelease verb = "release"

	// The server's own, which parseCommand refuses.
	verbJoin  verb = "join"
	verbLeave verb = "leave"
)

const (
	maxCommandBytes = 512
	maxCoordinate   = 1e12
	allKeys         = scene.KeyLeft | scene.KeyRight | scene.KeyUp | scene.KeyDown | scene.KeyAction
)

// command is a message from a browser, in JSON.
type command struct {
	Do       verb       `json:"do"`
	Scene    int        `json:"scene"` // pick: an index of Config.Choices, and never a name or a path
	Keys     scene.Keys `json:"keys"`  // keys: all that are down
	X        float64    `json:"x"`     // grab, drag: from the scene's origin
	Y        float64    `json:"y"`
	Reach    float64    `json:"reach"` // grab: by how much it may miss
	Grab     uint32     `json:"grab"`  // grab: a number to send back if it does
	overlays            // show

	from *client
}

// overlays are the parts of a frame that are sampled only on demand.
type overlays struct {
	Contacts bool `json:"contacts"`
	Islands  bool `json:"islands"`
	Loads    bool `json:"loads"` // force chains
}

func parseCommand(message []byte, choices int) (command, error) {
	var c command
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return command{}, errors.New("not a command")
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return command{}, errors.New("text after the command")
	}
	switch {
	case c.Scene < 0 || c.Scene >= choices:
		return command{}, fmt.Errorf("no scene %d", c.Scene)
	case c.Keys&^allKeys != 0:
		return command{}, errors.New("unknown keys")
	case max(math.Abs(c.X), math.Abs(c.Y), c.Reach) > maxCoordinate || c.Reach < 0:
		return command{}, errors.New("a point out of range")
	}
	switch c.Do {
	case verbReady, verbPause, verbResume, verbStep, verbReset, verbPick, verbKeys, verbShow, verbGrab, verbDrag, verbRelease:
		return c, nil
	}
	return command{}, errors.New("unknown command")
}
