package study

import (
	"fmt"
	"slices"
	"strings"
)

// exitRow sums up one exit over the runs.
type exitRow struct {
	Number                           int
	Name, Floor, At                  string
	People, Range, First, Last, Flow string
}

func (r *Result) exitRows(timedOut bool) (rows []exitRow) {
	for i, exit := range r.Plan.Exits {
		var counts, firsts, lasts, flows []float64
		for _, run := range r.Runs {
			e := run.Exits[i]
			if counts = append(counts, float64(e.Count)); e.Count > 0 {
				firsts, lasts = append(firsts, e.First), append(lasts, e.Last)
			}
			if e.Flow > 0 {
				flows = append(flows, e.Flow)
			}
		}
		center := r.Runs[0].Exits[i].Center
		row := exitRow{
			Number: i + 1, Name: r.Runs[0].Exits[i].Name, Floor: r.Plan.FloorName(exit.Floor), At: fmt.Sprintf("(%.1f, %.1f)", center[0], center[1]),
			People: fmt.Sprintf("%g", tenths(meanOf(counts))), Range: fmt.Sprintf("%.0f to %.0f", slices.Min(counts), slices.Max(counts)),
			First: "–", Last: "–", Flow: "–",
		}
		if firsts != nil {
			row.First, row.Last = seconds(new(slices.Min(firsts))), seconds(new(slices.Max(lasts)))
		}
		if timedOut {
			row.Last = seconds(nil)
		}
		if flows != nil {
			row.Flow = fmt.Sprintf("%.2f", meanOf(flows))
		}
		rows = append(rows, row)
	}
	return rows
}

// lineRow sums up one measuring line, as means over the runs.
type lineRow struct {
	Name                string
	Forward, Back, Flow float64
}

func (r *Result) lineRows() (rows []lineRow) {
	for i, line := range r.Runs[0].Lines {
		var forward, back, flows []float64
		for _, run := range r.Runs {
			l := run.Lines[i]
			forward, back, flows = append(forward, float64(l.Forward)), append(back, float64(l.Back)), append(flows, l.Flow)
		}
		rows = append(rows, lineRow{line.Name, tenths(meanOf(forward)), tenths(meanOf(back)), meanOf(flows)})
	}
	return rows
}

// remainingRow says who was left in one run.
type remainingRow struct {
	Run
	Floors string   // How many on each.
	Listed []Person // The first few.
	More   int
}

func (r *Result) remainingRows() (rows []remainingRow) {
	const listed = 6
	for _, run := range r.Runs {
		if !run.TimedOut {
			continue
		}
		counts := make([]int, len(r.Plan.Floors))
		for _, p := range run.Remaining {
			counts[p.Floor]++
		}
		var floors []string
		for floor, n := range counts {
			if n > 0 {
				floors = append(floors, fmt.Sprintf("%s: %d", r.Plan.FloorName(floor), n))
			}
		}
		n := min(listed, len(run.Remaining))
		rows = append(rows, remainingRow{run, strings.Join(floors, "; "), run.Remaining[:n], len(run.Remaining) - n})
	}
	return rows
}

// seedRanges lists the seeds, as in "1 to 4, 7", and reports whether some between them are missing.
func (r *Result) seedRanges() (text string, gaps bool) {
	var ranges []string
	for runs := r.Runs; len(runs) > 0; {
		n := 1
		for n < len(runs) && runs[n].Seed == runs[n-1].Seed+1 {
			n++
		}
		text := fmt.Sprint(runs[0].Seed)
		if n > 1 {
			text += fmt.Sprint(" to ", runs[n-1].Seed)
		}
		ranges, runs = append(ranges, text), runs[n:]
	}
	return strings.Join(ranges, ", "), len(ranges) > 1
}

// people says how many the runs had.
func (r *Result) people() string {
	least, most := r.Runs[0].Agents, 0
	for _, run := range r.Runs {
		least, most = min(least, run.Agents), max(most, run.Agents)
	}
	if least == most {
		return fmt.Sprint(most)
	}
	return fmt.Sprintf("%d to %d", least, most)
}

func seconds(v *float64) string {
	if v == nil {
		return "not known"
	}
	return fmt.Sprintf("%.1f s", *v)
}
