package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/jostle/jostle/bench"
	"github.com/jostle/jostle/scene"
)

const fewestBodies = 100

// scaling is the time of a step against the number of bodies. A curve's x is in bodies, and its values
// in milliseconds. Each curve has the first few of the sizes of gas.
type scaling struct {
	gas, pile, naive curve
	extrapolated     curve // from the last point of naive to the last size of gas; empty if they are the same
	workers          int
	kernels          string
}

// scalingOptions hold the most bodies that each curve is measured on.
type scalingOptions struct {
	gas, pile, naive int
	patience         time.Duration // for which the runs behind one point are repeated
}

func runScaling(out io.Writer, docs string, args []string) error {
	var opts scalingOptions
	flags := flag.NewFlagSet("scaling", flag.ContinueOnError)
	flags.SetOutput(out)
	flags.IntVar(&opts.gas, "gas", 1_000_000, "the most `bodies` of gas, and of the whole plot")
	flags.IntVar(&opts.pile, "pile", 100_000, "the most `bodies` of pile; 1000000 adds about a minute")
	flags.IntVar(&opts.naive, "naive", 100_000, "the most `bodies` on which the naive loop is measured; 1000000 adds about 12 minutes")
	flags.DurationVar(&opts.patience, "repeat", 500*time.Millisecond, "repeat the run behind each point for this long, and take the median")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return nil
	} else if err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("scaling takes only flags, and was given %q", flags.Args())
	}
	if min(opts.gas, opts.pile, opts.naive) < fewestBodies {
		return fmt.Errorf("-gas, -pile and -naive are %d, %d and %d, want %d or more", opts.gas, opts.pile, opts.naive, fewestBodies)
	}

	s, err := measureScaling(opts)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, "%s\n\n%s", s.machine(), s.table()); err != nil {
		return err
	}
	return s.save(filepath.Join(docs, "performance", "scaling.png"))
}

// sizesUpTo returns 100, 300, 1,000, 3,000 and so on.
func sizesUpTo(most int) (sizes []int) {
	for size := fewestBodies; size <= most; size *= 10 {
		if sizes = append(sizes, size); size <= most/3 {
			sizes = append(sizes, 3*size)
		}
		if size > most/10 {
			break
		}
	}
	return sizes
}

// measureScaling times all the curves at one size before the next, so that the machine's drift
// changes their ratios little.
func measureScaling(opts scalingOptions) (*scaling, error) {
	s := new(scaling)
	for _, bodies := range sizesUpTo(opts.gas) {
		for _, line := range []struct {
			curve *curve
			most  int
			run   func(scene.Scene, int) (bench.Result, error)
			scene string
		}{{&s.gas, opts.gas, s.runJostle, "gas"}, {&s.naive, opts.naive, runNaive, "gas"}, {&s.pile, opts.pile, s.runJostle, "pile"}} {
			if bodies > line.most {
				continue
			}
			var times []float64
			for start := time.Now(); len(times) == 0 || time.Since(start) < opts.patience; {
				result, err := line.run(benchScene(line.scene), bodies)
				if err != nil {
					return nil, err
				}
				times = append(times, result.MsPerStep)
			}
			slices.Sort(times)
			line.curve.add(float64(bodies), times[len(times)/2])
		}
	}
	s.extrapolated = quadraticFrom(s.naive, s.gas.x)
	return s, nil
}

func benchScene(name string) scene.Scene {
	scenes := bench.Scenes()
	return scenes[slices.IndexFunc(scenes, func(s scene.Scene) bool { return s.Name == name })]
}

// runJostle takes the scene's usual steps, and notes what took them.
func (s *scaling) runJostle(recipe scene.Scene, bodies int) (bench.Result, error) {
	result, err := bench.Run(context.Background(), recipe, bench.Options{
		Options: scene.Options{Bodies: bodies, Seed: 1}, Warmup: recipe.Warmup, Steps: recipe.Steps,
	})
	s.workers, s.kernels = result.Workers, result.Kernels
	return result, err
}

// runNaive takes one step from 10,000 bodies up, and no warm-up: the loop's cost hardly depends on the
// state of the scene.
func runNaive(recipe scene.Scene, bodies int) (bench.Result, error) {
	steps := min(max(100_000_000/bodies/bodies, 1), recipe.Steps)
	return bench.RunNaive(context.Background(), recipe, bench.Options{Options: scene.Options{Bodies: bodies, Seed: 1}, Steps: steps})
}

func (c *curve) add(x, measured float64) {
	c.x, c.measured = append(c.x, x), append(c.measured, measured)
}

// quadraticFrom continues a curve from its last point over the sizes that it lacks.
func quadraticFrom(c curve, sizes []float64) (rest curve) {
	last := len(c.x) - 1
	if last == len(sizes)-1 {
		return rest
	}
	for _, size := range sizes[last:] {
		growth := size / c.x[last]
		rest.x, rest.expected = append(rest.x, size), append(rest.expected, c.measured[last]*growth*growth)
	}
	return rest
}
