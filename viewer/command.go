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
	verbReady verb = "ready" // for one more frame
	verbAlive verb = "alive" // The tab is receiving.
	verbKeys  verb = "keys"
	verbShow  verb = "show"

	verbPause    verb = "pause"
	verbResume   verb = "resume"
	verbStep     verb = "step"
	verbBack     verb = "back"
	verbSeek     verb = "seek"
	verbLastMark verb = "lastMark"
	verbNextMark verb = "nextMark"
	verbReset    verb = "reset"
	verbPick     verb = "pick"

	verbGrab    verb = "grab" // A pointer was pressed. A click or a release ends that.
	verbDrag    verb = "drag"
	verbRelease verb = "release"
	verbClick   verb = "click"
	verbSelect  verb = "select"
	verbFind    verb = "find"
)

const (
	maxCommandBytes = 2048
	maxCoordinate   = 1e12
	allKeys         = scene.KeyLeft | scene.KeyRight | scene.KeyUp | scene.KeyDown | scene.KeyAction
)

// command is a message from a browser, in JSON.
type command struct {
	Do       verb       `json:"do"`
	Scene    int        `json:"scene"` // pick: an index of Playlist.Choices, and never a name or a path
	Keys     scene.Keys `json:"keys"`  // keys: all that are down
	X        float64    `json:"x"`     // grab, drag: from the scene's origin
	Y        float64    `json:"y"`
	Reach    float64    `json:"reach"` // grab: by how much it may miss
	Grab     uint32     `json:"grab"`  // grab: a number to send back if it does
	Step     int        `json:"step"`  // seek
	Thing    thing      `json:"thing"` // select
	Text     string     `json:"text"`  // find
	overlays            // show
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
	case c.Scene < 0 || c.Scene >= max(choices, 1):
		return command{}, fmt.Errorf("no scene %d", c.Scene)
	case c.Keys&^allKeys != 0:
		return command{}, errors.New("unknown keys")
	case max(math.Abs(c.X), math.Abs(c.Y), c.Reach) > maxCoordinate || c.Reach < 0:
		return command{}, errors.New("a point out of range")
	}
	switch c.Do {
	case verbReady, verbAlive, verbKeys, verbShow, verbPause, verbResume, verbStep, verbBack, verbSeek, verbLastMark, verbNextMark,
		verbReset, verbPick, verbGrab, verbDrag, verbRelease, verbClick, verbSelect, verbFind:
		return c, nil
	}
	return command{}, errors.New("unknown command")
}
