// Package study runs an evacuation over many seeds, and reports on it.
//
// [Study.Run] runs a [scene.Evacuation], or any [scene.Scene] that has a crowd, and gives a [Result].
// [Result.Spread] sums up its times, and [Result.WriteReport] writes it as one HTML page. A study that is too large for
// one machine is split by seed: each job calls [Result.WriteJSON], and [Read] and [Join] make one result of them again.
//
// Lengths are in metres whatever the scene's units, and times are simulated seconds. A result does not depend on the
// workers, on the machine, or on how the seeds were split.
package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// ErrNoCrowd is the error for a scene that has no crowd.
var ErrNoCrowd = errors.New("the scene has no crowd")

const defaultMaxSeconds = 3600

// Scenario is what a study runs: a [scene.Evacuation] or a [scene.Scene]. Start is called from several goroutines at once.
// Its floors and exits must be the same for every seed.
type Scenario interface {
	Start(scene.Options) (*scene.Simulation, error)
}

// Study is a scenario and the seeds to run it with.
type Study struct {
	Scenario Scenario

	// Inputs describe the scenario. The report lists them, and [Join] refuses results whose inputs differ.
	// Run adds the time limit, and "Coordinates" if those of a scene file were converted.
	Inputs []Input

	Seed uint64 // The first seed.
	Runs int    // How many seeds. 0 is one, whose JSON has no "runs" and no "spread".

	// MaxSeconds stops a run that has not ended by then. The default is 3,600.
	MaxSeconds physics.Optional

	// Workers is the number of threads; 0 is all cores. Up to that many seeds run at once, each in a world of its own.
	Workers int

	// Trajectory, if set, records the first seed, at step 0 and then every FrameEvery steps (by default 1). If it
	// also has the method Finish(*scene.Simulation) error, as pictures do, that is called at the run's end.
	Trajectory FrameWriter
	FrameEvery int

	// Progress, if set, is told how each run stands once a simulated minute. Its calls do not overlap.
	Progress func(seed uint64, seconds float64, inside int)
}

// FrameWriter saves the state of a simulation, as [scene.PedPyWriter] does.
type FrameWriter interface {
	WriteFrame(*scene.Simulation) error
}

// Run runs every seed until all have left and nobody is still to come, or until the time is up. Running out of time is a
// result and no error. If seeds fail, the error is that of the lowest.
func (s Study) Run(ctx context.Context) (*Result, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	runs, threads := max(s.Runs, 1), cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	b := batch{Study: s, end: runs}
	lanes := min(runs, threads)
	var group sync.WaitGroup
	for range lanes {
		group.Go(func() { b.work(ctx, threads/lanes) })
	}
	group.Wait()
	if err := cmp.Or(ctx.Err(), b.err); err != nil {
		return nil, err
	}
	b.result.sortRuns()
	b.result.single = s.Runs == 0
	return b.result, nil
}

func (s *Study) limit() float64 { return s.MaxSeconds.Or(defaultMaxSeconds) }

func (s *Study) check() error {
	switch {
	case s.Scenario == nil:
		return errors.New("the study has no scenario")
	case min(s.Runs, s.Workers, s.FrameEvery) < 0:
		return fmt.Errorf("the study's Runs, Workers and FrameEvery are %d, %d and %d, want 0 or more", s.Runs, s.Workers, s.FrameEvery)
	case !(s.limit() >= 0):
		return fmt.Errorf("MaxSeconds is %v, want 0 or more", s.limit())
	case uint64(max(s.Runs, 1)-1) > math.MaxUint64-s.Seed:
		return fmt.Errorf("%d seeds from %d on pass the largest seed", s.Runs, s.Seed)
	}
	if own, ok := s.Scenario.(scene.Scene); ok && s.Seed == 0 && own.Seed != 0 {
		return fmt.Errorf("seed 0 stands for the scene's own seed, %d, which might then count twice: start from seed 1", own.Seed)
	}
	return nil
}

// inputs returns the study's own, how a scene file's coordinates were converted, and the time limit.
func (s *Study) inputs(sim *scene.Simulation) []Input {
	inputs := slices.Clone(s.Inputs)
	if conversion := sim.Conversion(); conversion != "" {
		inputs = append(inputs, Input{Name: "Coordinates", Value: conversion})
	}
	return append(inputs, Input{Name: "Time limit", Value: strconv.FormatFloat(s.limit(), 'f', -1, 64) + " s"})
}

// batch hands out a study's runs, and gathers their results. Its mutex guards all but the Study.
type batch struct {
	Study
	sync.Mutex
	next, end int // Runs from end on are not wanted, since there are no more or that one failed.
	result    *Result
	err       error
}

func (b *batch) work(ctx context.Context, workers int) {
	for {
		b.Lock()
		index := b.next
		b.next++
		b.Unlock()
		if b.stopped(ctx, index) != nil {
			return
		}
		result, err := b.runSeed(ctx, index, workers)
		b.gather(index, result, err)
	}
}

// stopped returns an error if a run is no longer wanted. Those before a failure go on, since one may fail too.
func (b *batch) stopped(ctx context.Context, index int) error {
	b.Lock()
	defer b.Unlock()
	if index >= b.end {
		return context.Canceled
	}
	return ctx.Err()
}

func (b *batch) gather(index int, result *Result, err error) {
	b.Lock()
	defer b.Unlock()
	switch {
	case err != nil:
	case b.result == nil:
		b.result = result
	default:
		if err = b.result.sameStudy(result); err == nil {
			b.result.absorb(result)
		}
	}
	if err != nil && index < b.end {
		if index > 0 {
			err = fmt.Errorf("seed %d: %w", b.Seed+uint64(index), err)
		}
		b.end, b.err = index, err
	}
}

func (b *batch) report(seed uint64, seconds float64, inside int) {
	if b.Progress != nil {
		b.Lock()
		defer b.Unlock()
		b.Progress(seed, seconds, inside)
	}
}
