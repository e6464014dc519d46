package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

type crowdCommand struct {
	evacuationFlags
	Runs       *int    `placeholder:"N" help:"Run N seeds from --seed on, side by side, and report the spread."`
	Seed       *uint64 `placeholder:"S" help:"Seed of places, speeds and wavering (default: the scene file's, or 1)."`
	MaxSeconds float64 `placeholder:"T" default:"3600" help:"Stop after T simulated seconds (default: 3600)."`
	Workers    int     `placeholder:"W" help:"Threads (default: all cores). Results do not depend on it."`
	Out        string  `placeholder:"FILE" help:"Save the first run, in the format of the extension: .txt (PedPy), .csv, .xyz, .png, .gif."`
	Every      int     `placeholder:"K" default:"1" help:"Save every K steps, which last 0.05 s on a plan (default: 1)."`
	Report     string  `placeholder:"FILE.html" help:"Write a report of all runs, as one page."`
	JSON       bool    `help:"Print one JSON object, which 'jostle report' can join with others."`
	pictureFlags
}

func (c *crowdCommand) Run(ctx context.Context, out console) error {
	if err := checkMinimums(minimum{"runs", c.Runs, 1}, minimum{"workers", &c.Workers, 0}, minimum{"every", &c.Every, 1}); err != nil {
		return err
	}
	if !(c.MaxSeconds >= 0) {
		return fmt.Errorf("--max-seconds is %v, want 0 or more", c.MaxSeconds)
	}
	s, err := c.resolve()
	if err != nil {
		return err
	}
	s.Seed, s.Runs, s.Workers, s.MaxSeconds, s.FrameEvery = valueOr(c.Seed, s.Seed), valueOr(c.Runs, 0), c.Workers, physics.Some(c.MaxSeconds), c.Every
	s.Progress = func(seed uint64, seconds float64, inside int) {
		out.status("seed %d: %d inside at %.0f s", seed, inside, seconds)
	}
	files := outputs{inputs: []string{c.Plan, c.Positions}}
	defer files.discard()
	if c.Out != "" {
		if s.Trajectory, err = c.openTrajectory(&files, c.Out, &c.Every); err != nil {
			return err
		}
	}
	page, err := openReport(&files, "report", c.Report)
	if err != nil {
		return err
	}
	result, err := s.Run(ctx)
	if err != nil {
		return c.inUsersTerms(s.Scenario, err)
	}
	if page != nil {
		if err := result.WriteReport(page); err != nil {
			return writeError(c.Report, err)
		}
	}
	// The figures are printed even if a file cannot be put in place, since they may have taken hours.
	saved := files.commit()
	return also(saved, printResult(out.results, result, c.JSON))
}

// inUsersTerms puts flags in place of the names that the library uses.
func (f *evacuationFlags) inUsersTerms(scenario study.Scenario, err error) error {
	if errors.Is(err, study.ErrNoCrowd) {
		return fmt.Errorf(`%s has no "crowd": run it with jostle run`, f.Plan)
	}
	if _, isPlan := scenario.(scene.Evacuation); !isPlan || errors.Is(err, context.Canceled) {
		return err
	}
	radius := "--radius"
	if f.Radii != nil {
		radius = "--radii"
	}
	message := strings.NewReplacer(
		"crowd: ", "",
		"AgentDef.Radius", radius,
		"Config.PassageRadius", radius,
		"AgentDef.Radii", "--radii",
		"AgentDef.SpeedDeviation", "--speed-deviation",
		"AgentDef.Speeds", "--speeds",
		"AgentDef.Speed", "--speed",
		"AgentDef.Delays", "--reaction",
		"AgentDef.Delay", "--reaction",
		".Mean is", "'s MEAN is",
		".Deviation is", "'s SD is",
		".Min is", "'s MIN is",
		".Max is", "'s MAX is",
		"Config.CellSize", "--cell",
		"Config.TimeGap", "--time-gap",
		"the number of agents", "--agents",
	).Replace(err.Error())
	if errors.Is(err, crowd.ErrTooLarge) && strings.HasSuffix(message, "cells") {
		message += " (--cell)"
	}
	if errors.Is(err, crowd.ErrUnreachable) {
		message += "; doors must be wider than a person, and an exit must reach more than " + radius + " from the walls"
	}
	return errors.New(message)
}
