package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
)

// crowdStatusEvery is the steps between reports of progress: a simulated minute.
const crowdStatusEvery = 1200

type crowdCommand struct {
	evacuationFlags
	Runs       *int    `placeholder:"N" help:"Run N seeds from --seed on, and report the spread."`
	Seed       uint64  `placeholder:"S" default:"1" help:"Seed of places, speeds and wavering (default: 1)."`
	MaxSeconds float64 `placeholder:"T" default:"3600" help:"Stop after T simulated seconds (default: 3600)."`
	Workers    int     `placeholder:"W" help:"Threads (default: all cores). Results do not depend on it."`
	Out        string  `placeholder:"FILE" help:"Save the first run, in the format of the extension: .txt (PedPy), .csv, .xyz, .png, .gif."`
	Every      int     `placeholder:"K" default:"1" help:"Save every K steps of 0.05 s (default: 1)."`
	JSON       bool    `help:"Print one JSON object."`
	pictureFlags
}

func (c *crowdCommand) Run(ctx context.Context, out console) error {
	if err := checkMinimums(minimum{"runs", c.Runs, 1}, minimum{"workers", &c.Workers, 0}, minimum{"every", &c.Every, 1}); err != nil {
		return err
	}
	if !(c.MaxSeconds >= 0) {
		return fmt.Errorf("--max-seconds is %v, want 0 or more", c.MaxSeconds)
	}
	evacuation, err := c.resolve()
	if err != nil {
		return err
	}
	var files outputs
	defer files.discard()
	trajectory, err := c.openTrajectory(&files, c.Out, &c.Every, c.Plan, c.Positions)
	if err != nil {
		return err
	}
	var runs []crowdRun
	for i := range valueOr(c.Runs, 1) {
		run, err := c.evacuate(ctx, out, evacuation, c.Seed+uint64(i), trajectory)
		if err != nil {
			return err
		}
		runs, trajectory = append(runs, run), nil
	}
	if err := files.commit(); err != nil {
		return err
	}
	report := crowdReport{crowdRun: runs[0]}
	if c.Runs != nil {
		report.Runs, report.Spread = runs, spreadOf(runs)
	}
	return report.print(out.results, c.JSON)
}

// evacuate runs one seed until everyone has left or the time is up.
func (c *crowdCommand) evacuate(ctx context.Context, out console, e scene.Evacuation, seed uint64, trajectory frameWriter) (crowdRun, error) {
	sim, err := e.Start(scene.Options{Seed: seed, Workers: c.Workers})
	if err != nil {
		return crowdRun{}, inUsersTerms(err)
	}
	defer sim.Close()
	for {
		step := sim.Steps()
		seconds := float64(step) * sim.Setup.Dt
		if trajectory != nil && step%c.Every == 0 {
			if err := trajectory.WriteFrame(sim); err != nil {
				return crowdRun{}, writeError(c.Out, err)
			}
		}
		if sim.Crowd.Len() == 0 || seconds+sim.Setup.Dt/2 > c.MaxSeconds {
			return summarize(sim.Crowd, e.Plan.Exits, seed), finishPicture(trajectory, sim, c.Out)
		}
		if step%crowdStatusEvery == 0 {
			out.status("seed %d: %d inside at %.0f s", seed, sim.Crowd.Len(), seconds)
		}
		if err := ctx.Err(); err != nil {
			return crowdRun{}, err
		}
		if err := sim.Step(); err != nil {
			return crowdRun{}, err
		}
	}
}

// inUsersTerms puts flags in place of the names that the library uses.
func inUsersTerms(err error) error {
	message := strings.NewReplacer(
		"crowd: ", "",
		"AgentDef.Radius", "--radius",
		"AgentDef.SpeedDeviation", "--speed-deviation",
		"AgentDef.Speed", "--speed",
		"Config.CellSize", "--cell",
		"the number of agents", "--agents",
	).Replace(err.Error())
	if errors.Is(err, crowd.ErrTooLarge) && strings.HasSuffix(message, "cells") {
		message += " (--cell)"
	}
	if errors.Is(err, crowd.ErrUnreachable) {
		message += "; doors must be wider than a person, and an exit must reach more than --radius from the walls"
	}
	return errors.New(message)
}
