package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/jostle/jostle/study"
)

// remainingListed is how many of those who are left the summary names.
const remainingListed = 10

func printResult(w io.Writer, r *study.Result, asJSON bool) error {
	if asJSON {
		return r.WriteJSON(w)
	}
	headline, rows := runHeadline(r.Runs[0]), exitRows(&r.Plan, r.Runs[0])
	if len(r.Runs) > 1 {
		headline, rows = runsHeadline(r), runRows(r)
	}
	if _, err := fmt.Fprintf(w, "%s\n%s\n", headline, planLines(r)); err != nil {
		return err
	}
	if err := printTable(w, rows); err != nil {
		return err
	}
	if err := printLines(w, r); err != nil {
		return err
	}
	return printRemaining(w, r)
}

func runHeadline(r study.Run) string {
	if !r.TimedOut {
		return fmt.Sprintf("%d of %d left in %.1f s", r.Evacuated, r.Agents, r.Seconds)
	}
	toCome := ""
	if r.ToCome {
		toCome = ", and more to come,"
	}
	return fmt.Sprintf("%d of %d left; %d still inside%s when the time ran out at %.1f s", r.Evacuated, r.Agents, len(r.Remaining), toCome, r.Seconds)
}

func runsHeadline(r *study.Result) string {
	spread, most := r.Spread(), 0
	people := ""
	for _, run := range r.Runs {
		if most = max(most, run.Agents); run.Agents != r.Runs[0].Agents {
			people = "up to "
		}
	}
	s := spread.Seconds
	headline := fmt.Sprintf("%d runs of %s%d people: ", len(r.Runs), people, most)
	if spread.TimedOut == 0 {
		headline += fmt.Sprintf("mean %.1f s, standard deviation %.1f s, from %.1f to %.1f s", *s.Mean, *s.Deviation, *s.Min, *s.Max)
	} else {
		headline += fmt.Sprintf("%d timed out with people still inside or to come, so the mean and the slowest time are not known", spread.TimedOut)
	}
	switch {
	case s.P95 != nil:
		return headline + fmt.Sprintf("\n95th percentile: %.1f s", *s.P95)
	case len(r.Runs) < study.RunsForPercentile:
		return headline + fmt.Sprintf("\n95th percentile: too few runs; it takes %d", study.RunsForPercentile)
	}
	return headline + "\n95th percentile: not known; it is past the time limit"
}

// planLines describe the plan, and whatever else casts doubt on the figures.
func planLines(r *study.Result) string {
	var text strings.Builder
	if width, depth, area := r.Plan.Size(); area > 0 {
		floors := ""
		if n := len(r.Plan.Floors); n > 1 {
			floors = fmt.Sprintf(" on %d floors and flights", n)
		}
		fmt.Fprintf(&text, "Plan: %.1f x %.1f m, %.0f square metres%s, in cells of %.3g m\n", width, depth, area, floors, r.Plan.CellSize)
	}
	for _, input := range r.Inputs {
		if input.Name == coordinatesInput || input.Name == noWayOutInput {
			fmt.Fprintf(&text, "%s: %s\n", input.Name, input.Value)
		}
	}
	removed := 0
	for _, run := range r.Runs {
		removed += run.Removed
	}
	if removed > 0 {
		fmt.Fprintf(&text, "Taken out by something other than an exit, and not covered by the times: %d\n", removed)
	}
	if span := r.Runs[len(r.Runs)-1].Seed - r.Runs[0].Seed; span >= uint64(len(r.Runs)) {
		fmt.Fprintf(&text, "Seeds missing between %d and %d: %d\n", r.Runs[0].Seed, r.Runs[0].Seed+span, span-uint64(len(r.Runs)-1))
	}
	return text.String()
}

// place names the floor only if there are several.
func place(plan *study.Plan, x, y float64, floor int) string {
	if len(plan.Floors) > 1 {
		return fmt.Sprintf("(%.1f, %.1f) on %s", x, y, plan.FloorName(floor))
	}
	return fmt.Sprintf("(%.1f, %.1f)", x, y)
}

func exitRows(plan *study.Plan, r study.Run) [][]string {
	rows := [][]string{{"EXIT", "AT", "PEOPLE", "FIRST", "LAST", "PER SECOND"}}
	for i, e := range r.Exits {
		first, last, flow := flowCells(e.Count, e.First, e.Last, e.Flow)
		rows = append(rows, []string{exitLabel(i, e), place(plan, e.Center[0], e.Center[1], e.Floor), strconv.Itoa(e.Count), first, last, flow})
	}
	return rows
}

// exitLabel gives the number as well as the name, since exits may share a name.
func exitLabel(index int, e study.ExitUse) string {
	if e.Name == "" {
		return strconv.Itoa(index + 1)
	}
	return fmt.Sprintf("%d (%s)", index+1, oneLine(e.Name))
}

// oneLine keeps a name from breaking a table.
func oneLine(name string) string {
	return strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
}

func flowCells(count int, from, to, rate float64) (first, last, flow string) {
	first, last, flow = "-", "-", "-"
	if count > 0 {
		first, last = fmt.Sprintf("%.1f s", from), fmt.Sprintf("%.1f s", to)
	}
	if rate > 0 {
		flow = fmt.Sprintf("%.2f", rate)
	}
	return first, last, flow
}

// printLines gives the count of each measuring line in each run.
func printLines(w io.Writer, r *study.Result) error {
	if len(r.Runs[0].Lines) == 0 {
		return nil
	}
	rows := [][]string{{"LINE", "SEED", "FORWARD", "BACK", "FIRST", "LAST", "PER SECOND"}}
	for i := range r.Runs[0].Lines {
		for _, run := range r.Runs {
			l := run.Lines[i]
			first, last, flow := flowCells(l.Forward+l.Back, l.First, l.Last, l.Flow)
			rows = append(rows, []string{oneLine(l.Name), strconv.FormatUint(run.Seed, 10), strconv.Itoa(l.Forward), strconv.Itoa(l.Back), first, last, flow})
		}
	}
	if _, err := fmt.Fprintln(w); err != nil {
		return err
	}
	return printTable(w, rows)
}

func runRows(r *study.Result) [][]string {
	rows := [][]string{{"SEED", "EVACUATED", "SECONDS"}}
	for i, e := range r.Runs[0].Exits {
		rows[0] = append(rows[0], "EXIT "+exitLabel(i, e))
	}
	for _, run := range r.Runs {
		row := []string{strconv.FormatUint(run.Seed, 10), strconv.Itoa(run.Evacuated), fmt.Sprintf("%.1f", run.Seconds)}
		if run.TimedOut {
			row[2] = "timed out"
		}
		for _, e := range run.Exits {
			row = append(row, strconv.Itoa(e.Count))
		}
		rows = append(rows, row)
	}
	return rows
}

// printRemaining names the first few who were left, and at least one of each run.
func printRemaining(w io.Writer, r *study.Result) error {
	rows, total := [][]string{{"SEED", "STILL INSIDE", "AT"}}, 0
	each := max(1, remainingListed/max(1, r.Spread().TimedOut))
	for _, run := range r.Runs {
		total += len(run.Remaining)
		for _, p := range run.Remaining[:min(each, len(run.Remaining))] {
			rows = append(rows, []string{strconv.FormatUint(run.Seed, 10), fmt.Sprint("id ", p.ID), place(&r.Plan, p.X, p.Y, p.Floor)})
		}
	}
	if total == 0 {
		return nil
	}
	if more := total - len(rows[1:]); more > 0 {
		rows = append(rows, []string{fmt.Sprintf("and %d more, whom --json lists", more)})
	}
	if _, err := fmt.Fprintln(w); err != nil {
		return err
	}
	return printTable(w, rows)
}
