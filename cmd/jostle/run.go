package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/alecthomas/kong"

	"github.com/jostle/jostle/scene"
)

// Steps between frames, without --every.
const (
	defaultPrintEvery = 60
	defaultSaveEvery  = 1
)

type runCommand struct {
	sceneFlags
	Steps *int   `placeholder:"N" help:"Steps to take (default: the scene's, or those that a checkpoint's run had left)."`
	Every *int   `placeholder:"K" help:"Print and save every K steps (default: print every 60, save every 1)."`
	Out   string `placeholder:"FILE" help:"Save the trajectory, in the format of the extension: .csv, .xyz, .txt, .png, .gif."`
	pictureFlags

	Contacts    string `placeholder:"FILE" help:"Save the contacts and pair forces, with their forces, as CSV."`
	ForceChains bool   `help:"Draw the force chains in a .png or .gif."`
	checkpointFlags
}

func (c *runCommand) Run(ctx context.Context, out console, parsed *kong.Context) error {
	from, err := c.open()
	if err != nil {
		return err
	}
	if err := checkMinimums(minimum{"steps", c.Steps, 0}, minimum{"every", c.Every, 1}); err != nil {
		return err
	}
	files := outputs{inputs: from.files}
	defer files.discard()
	recordings, err := c.openRecordings(&files)
	if err != nil {
		return err
	}
	if err := c.check(from, &files); err != nil {
		return err
	}
	sim, err := from.scene.Start(from.options)
	if err != nil {
		return err
	}
	defer sim.Close()
	sim.Setup.ForceChains = sim.Setup.ForceChains || c.ForceChains

	r := run{
		sim: sim, out: out, stderr: parsed.Stderr, recordings: recordings,
		printEvery: valueOr(c.Every, defaultPrintEvery), saveEvery: valueOr(c.Every, defaultSaveEvery),
	}
	if err := c.prepare(&r, from.scene); err != nil {
		return err
	}
	defer r.warned.print(parsed.Stderr)
	stopped, err := r.play(ctx)
	if err != nil {
		return err
	}
	if stopped != nil && r.checkpoints == nil {
		return stopped
	}
	return r.finish(&files, stopped)
}

// prepare takes up what a checkpoint says of its run, and settles where the run ends.
func (c *runCommand) prepare(r *run, s scene.Scene) (err error) {
	note, first := readNote(r.sim), r.sim.Steps()
	for _, recording := range r.recordings {
		if err := note.continueOutput(recording); err != nil {
			return err
		}
	}
	r.end = max(first, cmp.Or(note.End, s.Warmup+s.Steps))
	if c.Steps != nil {
		r.end = first + min(*c.Steps, math.MaxInt-first)
	} else if first > 0 && r.end == first {
		_, _ = fmt.Fprintf(r.stderr, "jostle: the run in %s has reached its end: give --steps N to take more\n", c.Scene)
	}
	r.checkpoints, err = c.start(r.sim)
	return err
}

// run is a simulation that the command plays and records.
type run struct {
	sim                   *scene.Simulation
	end                   int // The step at which it stops.
	printEvery, saveEvery int

	out         console
	stderr      io.Writer
	recordings  []*recording
	checkpoints *checkpoints // Nil if none are wanted.
	warned      warnings
}

// play saves from the first step on. It prints from the first interval on, and always at the end.
// If it is stopped from outside, the simulation and the recordings are still sound, and it returns the cause apart.
func (r *run) play(ctx context.Context) (stopped, _ error) {
	first := r.sim.Steps()
	bar := r.out.startProgress(r.end - first)
	defer bar.clear()
	for {
		step := r.sim.Steps()
		for _, recording := range r.recordings {
			if step%r.saveEvery == 0 && step >= recording.next {
				if err := recording.WriteFrame(r.sim); err != nil {
					return nil, err
				}
			}
		}
		if step == r.end || step > first && step%r.printEvery == 0 {
			bar.clear()
			_, stopped = fmt.Fprintf(r.out.results, "step %4d  %s\n", step, describe(r.sim, first > 0 && step == first))
		}
		if stopped = cmp.Or(ctx.Err(), stopped); stopped != nil || step == r.end {
			return stopped, nil
		}
		if r.checkpoints.isDue() {
			if err := publish(r.sim, r.end, r.recordings, false); err != nil {
				return nil, err
			}
			// The earlier checkpoint stands, and a later one may work, so this is no reason to lose the run.
			if err := r.checkpoints.write(r.sim, false); err != nil {
				bar.clear()
				_, _ = fmt.Fprintf(r.stderr, "jostle: %v; the run goes on\n", err)
			}
		}
		bar.show(step - first)
		if err := r.sim.Step(); err != nil {
			return nil, err
		}
		r.warned.note(r.sim)
	}
}

// finish puts the files in place. A run that was stopped keeps them too, since its checkpoint goes on from there.
func (r *run) finish(files *outputs, stopped error) error {
	for _, recording := range r.recordings {
		if err := recording.Finish(r.sim); err != nil {
			return err
		}
	}
	if r.checkpoints == nil {
		return files.commit()
	}
	if err := publish(r.sim, r.end, r.recordings, true); err != nil {
		return err
	}
	unsaved := r.checkpoints.write(r.sim, true)
	if errors.Is(stopped, context.Canceled) {
		stopped = errors.New("interrupted")
	}
	if stopped != nil && unsaved == nil {
		stopped = fmt.Errorf("%w; step %d is saved, and jostle run %s goes on from there", stopped, r.sim.Steps(), r.checkpoints.path)
	}
	return also(also(stopped, unsaved), files.commit())
}

// describe reports on the body that the scene follows, or else on the whole world, and adds the scene's own word.
func describe(sim *scene.Simulation, justResumed bool) string {
	line := describeWorld(sim, justResumed)
	if sim.Fluid != nil {
		line += fmt.Sprintf("  particles %d", sim.Fluid.Len())
	}
	if sim.Status != nil {
		line += "  " + sim.Status()
	}
	return line
}

func describeWorld(sim *scene.Simulation, justResumed bool) string {
	if watch := sim.Setup.Watch; watch != "" {
		for body := range sim.World.Bodies() {
			if s, _ := sim.World.State(body); sim.Name(body) == watch {
				return fmt.Sprintf("%s  position (%7.2f, %7.2f)  velocity (%7.2f, %7.2f)",
					watch, s.Position.X, s.Position.Y, s.Velocity.X, s.Velocity.Y)
			}
		}
	}
	stats := sim.World.Stats()
	if justResumed { // Contacts and islands are counted by a step, and no checkpoint holds the counts.
		return fmt.Sprintf("bodies %d  awake %d  hash %016x", stats.Bodies, stats.Awake, sim.Hash())
	}
	return fmt.Sprintf("bodies %d  awake %d  contacts %d  islands %d  hash %016x",
		stats.Bodies, stats.Awake, stats.Contacts, stats.Islands, sim.Hash())
}
