package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/jostle/jostle/crowd"
)

// crowdReport is what the command prints: the first run and, with --runs, all of them.
type crowdReport struct {
	crowdRun
	Spread *crowdSpread `json:"spread,omitempty"`
	Runs   []crowdRun   `json:"runs,omitempty"`
}

type crowdRun struct {
	Seed      uint64    `json:"seed"`
	Agents    int       `json:"agents"`
	Evacuated int       `json:"evacuated"`
	Seconds   float64   `json:"seconds"` // Until the last one left or the time ran out.
	Exits     []exitUse `json:"exits"`
}

type exitUse struct {
	Center [2]float64 `json:"center"` // Of the box around it, to tell it by.
	Count  int        `json:"count"`
	First  float64    `json:"first_seconds"`
	Last   float64    `json:"last_seconds"`
	Flow   float64    `json:"per_second"`
}

type crowdSpread struct {
	Seconds   statistics `json:"seconds"`
	Evacuated statistics `json:"evacuated"`
}

type statistics struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"sd"` // Of a sample; 0 for one run.
	Min       float64 `json:"min"`
	Median    float64 `json:"median"`
	Max       float64 `json:"max"`
}

// thousandths drops the digits that summing time steps leaves.
func thousandths(v float64) float64 { return math.Round(v*1000) / 1000 }

func summarize(people *crowd.Crowd, exits crowd.Area, seed uint64) crowdRun {
	left := people.Evacuated()
	run := crowdRun{Seed: seed, Agents: left.Count + people.Len(), Evacuated: left.Count, Seconds: thousandths(people.Time())}
	if people.Len() == 0 {
		run.Seconds = thousandths(left.Last)
	}
	for i, exit := range exits {
		low, high := exit.Outline[0], exit.Outline[0]
		for _, p := range exit.Outline {
			low, high = crowd.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, crowd.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
		center, tally := low.Add(high).Scale(0.5), people.Evacuated(crowd.Exit(i))
		run.Exits = append(run.Exits, exitUse{
			Center: [2]float64{thousandths(center.X), thousandths(center.Y)}, Count: tally.Count,
			First: thousandths(tally.First), Last: thousandths(tally.Last), Flow: thousandths(tally.Rate()),
		})
	}
	return run
}

func spreadOf(runs []crowdRun) *crowdSpread {
	var seconds, evacuated []float64
	for _, run := range runs {
		seconds, evacuated = append(seconds, run.Seconds), append(evacuated, float64(run.Evacuated))
	}
	return &crowdSpread{statisticsOf(seconds), statisticsOf(evacuated)}
}

func statisticsOf(values []float64) statistics {
	values = slices.Sorted(slices.Values(values))
	n := len(values)
	var sum, squares float64
	for _, v := range values {
		sum += v
	}
	mean := sum / float64(n)
	for _, v := range values {
		squares += float64((v - mean) * (v - mean))
	}
	return statistics{
		Mean: thousandths(mean), Deviation: thousandths(math.Sqrt(squares / float64(max(n-1, 1)))),
		Min: values[0], Median: thousandths((values[(n-1)/2] + values[n/2]) / 2), Max: values[n-1],
	}
}

func (r crowdReport) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(r)
	}
	headline, rows := r.headline(), r.exitRows()
	if len(r.Runs) > 1 {
		headline, rows = r.runsHeadline(), r.runRows()
	}
	if _, err := fmt.Fprintf(w, "%s\n\n", headline); err != nil {
		return err
	}
	return printTable(w, rows)
}

func (r crowdRun) headline() string {
	if inside := r.Agents - r.Evacuated; inside > 0 {
		return fmt.Sprintf("%d of %d left; %d still inside when the time ran out at %.1f s", r.Evacuated, r.Agents, inside, r.Seconds)
	}
	return fmt.Sprintf("%d of %d left in %.1f s", r.Evacuated, r.Agents, r.Seconds)
}

func (r crowdRun) exitRows() [][]string {
	rows := [][]string{{"EXIT", "AT", "PEOPLE", "FIRST", "LAST", "PER SECOND"}}
	for i, e := range r.Exits {
		first, last, flow := "-", "-", "-"
		if e.Count > 0 {
			first, last = fmt.Sprintf("%.1f s", e.First), fmt.Sprintf("%.1f s", e.Last)
		}
		if e.Flow > 0 {
			flow = fmt.Sprintf("%.2f", e.Flow)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), fmt.Sprintf("(%.1f, %.1f)", e.Center[0], e.Center[1]), strconv.Itoa(e.Count), first, last, flow})
	}
	return rows
}

func (r crowdReport) runsHeadline() string {
	s := r.Spread.Seconds
	headline := fmt.Sprintf("%d runs of %d people: mean %.1f s, standard deviation %.1f s, from %.1f to %.1f s",
		len(r.Runs), r.Agents, s.Mean, s.Deviation, s.Min, s.Max)
	if r.Spread.Evacuated.Min < float64(r.Agents) {
		headline += "\nThe time ran out with people still inside, so a full evacuation takes longer."
	}
	return headline
}

func (r crowdReport) runRows() [][]string {
	rows := [][]string{{"SEED", "EVACUATED", "SECONDS"}}
	for i := range r.Exits {
		rows[0] = append(rows[0], fmt.Sprintf("EXIT %d", i+1))
	}
	for _, run := range r.Runs {
		row := []string{strconv.FormatUint(run.Seed, 10), strconv.Itoa(run.Evacuated), fmt.Sprintf("%.1f", run.Seconds)}
		for _, e := range run.Exits {
			row = append(row, strconv.Itoa(e.Count))
		}
		rows = append(rows, row)
	}
	return rows
}
