package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/jostle/jostle/scene"
)

const (
	checkpointFlag         = "checkpoint"
	defaultCheckpointEvery = time.Minute
)

type checkpointFlags struct {
	Checkpoint      string         `placeholder:"FILE" help:"Save the run at its end, on Ctrl-C and every minute. 'jostle run FILE' goes on from there."`
	CheckpointEvery *time.Duration `placeholder:"TIME" help:"The time between checkpoints, such as 10s or 1h (default: 1m)."`
}

// check refuses now what would otherwise fail only when the first checkpoint is due.
func (f checkpointFlags) check(from source, files *outputs) error {
	_, isBuiltIn := builtInScene(f.Checkpoint)
	switch {
	case f.Checkpoint == "" && f.CheckpointEvery != nil:
		return errors.New("--checkpoint-every needs --checkpoint FILE")
	case f.Checkpoint == "":
		return nil
	case valueOr(f.CheckpointEvery, 0) < 0:
		return fmt.Errorf("--checkpoint-every is %v, want 0s or more", *f.CheckpointEvery)
	case isBuiltIn:
		return fmt.Errorf("--checkpoint %[1]s: jostle run would take that for the built-in scene: choose a name such as %[1]s.checkpoint", f.Checkpoint)
	}
	others := *files
	if from.isCheckpoint { // Replacing it is the usual way to go on.
		others.inputs = nil
	}
	if err := others.checkFree(checkpointFlag, f.Checkpoint); err != nil {
		return err
	}
	if info, err := os.Stat(f.Checkpoint); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("--checkpoint %s is not a plain file", f.Checkpoint)
	}
	var trial outputs
	defer trial.discard()
	_, err := trial.open(checkpointFlag, f.Checkpoint)
	return err
}

// checkpoints writes those of one run.
type checkpoints struct {
	path  string
	every time.Duration
	last  time.Time
	data  []byte
}

// start returns nil if no checkpoints are wanted. It makes one in memory, to refuse a scene that none can hold.
func (f checkpointFlags) start(sim *scene.Simulation) (*checkpoints, error) {
	if f.Checkpoint == "" {
		return nil, nil
	}
	data, err := sim.AppendCheckpoint(nil)
	return &checkpoints{f.Checkpoint, valueOr(f.CheckpointEvery, defaultCheckpointEvery), time.Now(), data}, err
}

func (c *checkpoints) isDue() bool { return c != nil && time.Since(c.last) >= c.every }

// write replaces the file in one move. If it cannot be moved, only the last checkpoint of a run is kept under another name.
func (c *checkpoints) write(sim *scene.Simulation, isLast bool) (err error) {
	defer func() { c.last = time.Now() }()
	if c.data, err = sim.AppendCheckpoint(c.data[:0]); err != nil {
		return err
	}
	var files outputs
	defer files.discard()
	f, err := files.open(checkpointFlag, c.path)
	if err != nil {
		return err
	}
	_, _ = f.Write(c.data) // A failure is remembered, and sync reports it.
	if err := f.sync(); err != nil {
		return writeError(c.path, err)
	}
	if isLast {
		return files.commit()
	}
	if err = f.close(); err == nil {
		err = f.moveIntoPlace()
	}
	if err != nil {
		return writeError(c.path, err)
	}
	return nil
}
