package main

import (
	"context"
	"fmt"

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
	Steps *int   `placeholder:"N" help:"Steps to take (default: the scene's)."`
	Every *int   `placeholder:"K" help:"Print and save every K steps (default: print every 60, save every 1)."`
	Out   string `placeholder:"FILE" help:"Save the trajectory, in the format of the extension: .csv, .xyz, .txt, .png, .gif."`
	pictureFlags

	Contacts    string `placeholder:"FILE" help:"Save the contacts and pair forces, with their forces, as CSV."`
	ForceChains bool   `help:"Draw the force chains in a .png or .gif."`
}

func (c *runCommand) Run(ctx context.Context, out console, parsed *kong.Context) error {
	s, opts, err := c.resolve()
	if err != nil {
		return err
	}
	if err := checkMinimums(minimum{"steps", c.Steps, 0}, minimum{"every", c.Every, 1}); err != nil {
		return err
	}
	var files outputs
	defer files.discard()
	trajectory, err := c.openTrajectory(&files, c.Out, c.Every, c.Scene)
	if err != nil {
		return err
	}
	contacts, err := c.openContacts(&files)
	if err != nil {
		return err
	}
	sim, err := s.Start(opts)
	if err != nil {
		return err
	}
	defer sim.Close()
	sim.Setup.ForceChains = sim.Setup.ForceChains || c.ForceChains

	var warned warnings
	defer warned.print(parsed.Stderr)
	if err := c.play(ctx, sim, valueOr(c.Steps, s.Warmup+s.Steps), out, trajectory, contacts, &warned); err != nil {
		return err
	}
	if err := finishPicture(trajectory, sim, c.Out); err != nil {
		return err
	}
	return files.commit()
}

// play saves from step 0 on. It prints from the first interval on, and always at the end.
func (c *runCommand) play(ctx context.Context, sim *scene.Simulation, steps int, out console, trajectory, contacts frameWriter, warned *warnings) error {
	bar := out.startProgress(steps)
	defer bar.clear()
	printEvery, saveEvery := valueOr(c.Every, defaultPrintEvery), valueOr(c.Every, defaultSaveEvery)
	for {
		step := sim.Steps()
		if trajectory != nil && step%saveEvery == 0 {
			if err := trajectory.WriteFrame(sim); err != nil {
				return writeError(c.Out, err)
			}
		}
		if contacts != nil && step%saveEvery == 0 {
			if err := contacts.WriteFrame(sim); err != nil {
				return writeError(c.Contacts, err)
			}
		}
		if step == steps || step > 0 && step%printEvery == 0 {
			bar.clear()
			if _, err := fmt.Fprintf(out.results, "step %4d  %s\n", step, describe(sim)); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil || step == steps {
			return err
		}
		bar.show(step)
		if err := sim.Step(); err != nil {
			return err
		}
		warned.note(sim)
	}
}

// describe reports on the body that the scene follows, or else on the whole world, and adds the scene's own word.
func describe(sim *scene.Simulation) string {
	line := describeWorld(sim)
	if sim.Fluid != nil {
		line += fmt.Sprintf("  particles %d", sim.Fluid.Len())
	}
	if sim.Status != nil {
		line += "  " + sim.Status()
	}
	return line
}

func describeWorld(sim *scene.Simulation) string {
	if watch := sim.Setup.Watch; watch != "" {
		for body := range sim.World.Bodies() {
			if s, _ := sim.World.State(body); sim.Name(body) == watch {
				return fmt.Sprintf("%s  position (%7.2f, %7.2f)  velocity (%7.2f, %7.2f)",
					watch, s.Position.X, s.Position.Y, s.Velocity.X, s.Velocity.Y)
			}
		}
	}
	stats := sim.World.Stats()
	return fmt.Sprintf("bodies %d  awake %d  contacts %d  islands %d  hash %016x",
		stats.Bodies, stats.Awake, stats.Contacts, stats.Islands, sim.Hash())
}
