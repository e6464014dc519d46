package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/jostle/jostle/bench"
	"github.com/jostle/jostle/scene"
)

type benchCommand struct {
	sceneFlags
	Steps   *int    `placeholder:"N" help:"Timed steps (default: the scene's, or as many as the naive loop can take in seconds)."`
	Warmup  *int    `placeholder:"K" help:"Steps before the timed ones (default: the scene's)."`
	Engine  *string `placeholder:"jostle|naive" enum:"jostle,naive" help:"Time this engine alone."`
	Kernels string  `placeholder:"auto|generic" enum:"auto,generic" default:"auto" help:"Use the processor's best kernels, or portable Go."`
	JSON    bool    `help:"Print one JSON object, for one engine."`
	profileFlags
}

func (c *benchCommand) Run(ctx context.Context, out console) error {
	from, err := c.open()
	if err != nil {
		return err
	}
	if err := checkMinimums(minimum{"steps", c.Steps, 1}, minimum{"warmup", c.Warmup, 0}); err != nil {
		return err
	}
	s, files := from.scene, outputs{inputs: from.files}
	defer files.discard()
	profiles, err := c.openProfiles(&files)
	if err != nil {
		return err
	}

	opts := bench.Options{Options: from.options, Warmup: valueOr(c.Warmup, s.Warmup), Steps: valueOr(c.Steps, s.Steps), Around: profiles.around}
	opts.GenericKernels = c.Kernels == "generic"
	results, err := c.measure(ctx, out, s, opts)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(out.results).Encode(results[0])
	} else {
		err = printResults(out.results, results)
	}
	return also(err, files.commit())
}

// measure returns the result of the chosen engine, then that of the naive loop if it is to stand beside it.
func (c *benchCommand) measure(ctx context.Context, out console, s scene.Scene, opts bench.Options) ([]bench.Result, error) {
	brief := opts
	brief.Warmup, brief.Steps = bench.NaiveSteps(opts.Bodies, opts.Warmup, opts.Steps)
	if c.Engine != nil && *c.Engine == "naive" {
		brief.Warmup, brief.Steps = valueOr(c.Warmup, brief.Warmup), valueOr(c.Steps, brief.Steps)
		out.status("Timing the naive loop on %s for %d + %d steps", s.Name, brief.Warmup, brief.Steps)
		naive, err := bench.RunNaive(ctx, s, brief)
		return []bench.Result{naive}, err
	}

	out.status("Timing jostle on %s for %d + %d steps", s.Name, opts.Warmup, opts.Steps)
	jostle, err := bench.Run(ctx, s, opts)
	if err != nil || c.JSON || c.Engine != nil {
		return []bench.Result{jostle}, err
	}
	out.status("Timing the naive loop for %d + %d steps", brief.Warmup, brief.Steps)
	brief.Around = nil
	naive, err := bench.RunNaive(ctx, s, brief)
	if errors.Is(err, bench.ErrUnsuited) {
		return []bench.Result{jostle}, nil
	}
	return []bench.Result{jostle, naive}, err
}

// printResults prints a column for each result, and the first one's stages and speed-up.
func printResults(w io.Writer, results []bench.Result) error {
	first := results[0]
	var rows [][]string
	add := func(label string, cell func(bench.Result) string) {
		row := []string{label}
		for _, r := range results {
			row = append(row, cell(r))
		}
		rows = append(rows, row)
	}
	// The final state after one step says nothing beside the state after a hundred.
	addFinal := func(label string, cell func(bench.Result) string) {
		add(label, func(r bench.Result) string {
			if r.Warmup+r.Steps != first.Warmup+first.Steps {
				return "-"
			}
			return cell(r)
		})
	}

	noun := "bodies"
	if first.Bodies == 1 {
		noun = "body"
	}
	if first.Particles > 0 && first.Bodies > 1 {
		noun = "particles"
		if first.Bodies > first.Particles {
			noun = "bodies and particles"
		}
	}
	add(fmt.Sprintf("%s, %d %s", first.Scene, first.Bodies, noun), func(r bench.Result) string { return r.Engine })
	add("workers", func(r bench.Result) string { return fmt.Sprint(r.Workers) })
	add("kernels", func(r bench.Result) string { return r.Kernels })
	add("warm-up + timed steps", func(r bench.Result) string { return fmt.Sprintf("%d + %d", r.Warmup, r.Steps) })
	add("ms a step", func(r bench.Result) string { return fmt.Sprintf("%.3f", r.MsPerStep) })
	for _, phase := range first.Phases {
		add("  "+phase, func(r bench.Result) string {
			if r.Engine != first.Engine {
				return "-"
			}
			return fmt.Sprintf("%.3f", r.PhasesMs[phase])
		})
	}
	add("99th percentile, ms", func(r bench.Result) string { return fmt.Sprintf("%.3f", r.P99Ms) })
	add("allocations a step", func(r bench.Result) string { return fmt.Sprintf("%.3g", r.AllocsPerStep) })
	add("live heap, MB", func(r bench.Result) string { return fmt.Sprintf("%.1f", r.HeapMB) })
	addFinal("energy ratio", func(r bench.Result) string { return fmt.Sprintf("%.4f", r.EnergyRatio) })
	addFinal("RMS speed", func(r bench.Result) string { return fmt.Sprintf("%.4f", r.RMSSpeed) })
	addFinal("mean overlap", func(r bench.Result) string { return fmt.Sprintf("%.4f", r.MeanOverlap) })
	addFinal("largest overlap", func(r bench.Result) string { return fmt.Sprintf("%.4f", r.MaxOverlap) })
	if first.MaxGap > 0 {
		addFinal("mean hinge gap", func(r bench.Result) string { return fmt.Sprintf("%.4f", r.MeanGap) })
		addFinal("largest hinge gap", func(r bench.Result) string { return fmt.Sprintf("%.4f", r.MaxGap) })
	}
	if first.Particles > 0 {
		add("mean compression", func(r bench.Result) string { return fmt.Sprintf("%.2f%%", 100*r.MeanCompression) })
		add("largest compression", func(r bench.Result) string { return fmt.Sprintf("%.2f%%", 100*r.MaxCompression) })
	}
	if first.MeanProgress != 0 {
		addFinal("mean progress", func(r bench.Result) string { return fmt.Sprintf("%.3f", r.MeanProgress) })
	}
	addFinal("greatest y", func(r bench.Result) string { return fmt.Sprintf("%.3f", r.TopHeight) })
	addFinal("hash", func(r bench.Result) string { return r.Hash })

	if err := printTable(w, rows); err != nil || len(results) < 2 {
		return err
	}
	_, err := fmt.Fprintf(w, "\nspeed-up over the naive loop: %.2fx\n", results[1].MsPerStep/first.MsPerStep)
	return err
}
