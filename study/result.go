package study

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"path/filepath"
	"runtime/debug"
	"slices"
)

// Result is what came of a study. It holds all that the report needs.
type Result struct {
	Version string // Of Jostle, or "(devel)" if the build does not record it.
	Inputs  []Input
	Plan    Plan
	Runs    []Run  // At least one, in the order of their seeds.
	Cells   []Cell // Those that anybody came near, in the order of floor, row and column.

	single bool // One run was asked for, and not a list of one.
}

// Input is one line in the description of a study.
type Input struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	SHA256 string `json:"sha256,omitempty"` // Of a file. If it is set, [Join] compares it and not the Value.
}

// FileInput describes a file by its base name and its content.
func FileInput(name, path string, content []byte) Input {
	digest := sha256.Sum256(content)
	return Input{Name: name, Value: filepath.Base(path), SHA256: hex.EncodeToString(digest[:])}
}

// Run is what came of one seed.
type Run struct {
	Seed      uint64 `json:"seed"`
	Agents    int    `json:"agents"` // All who were there at the start or came in later.
	Evacuated int    `json:"evacuated"`

	// Seconds is when the last one left. If TimedOut, it is when the run was stopped, and is no evacuation time.
	Seconds  float64 `json:"seconds"`
	TimedOut bool    `json:"timed_out"`

	Remaining []Person `json:"remaining,omitempty"` // Who was inside when the time ran out, in the order of their ids.
	ToCome    bool     `json:"to_come,omitempty"`   // A source had yet to let people in when the time ran out.
	Removed   int      `json:"removed,omitempty"`   // People whom something other than an exit took, such as a sink.

	// MeanJam and LongestJam are the seconds that a person spent in jams: on average, and at most. Someone is in a jam
	// who wants to walk and moves at under a quarter of their free speed.
	MeanJam    float64 `json:"mean_jam_seconds"`
	LongestJam float64 `json:"max_jam_seconds"`

	Exits []ExitUse `json:"exits"` // As in the plan.

	Lines []LineUse `json:"lines,omitempty"` // The measuring lines of a scene file, in its order.
}

// Person is someone who did not get out.
type Person struct {
	ID    int     `json:"id"` // As in a trajectory for PedPy with the study's FrameEvery.
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Floor int     `json:"floor"` // An index into Plan.Floors.
}

// ExitUse is who left by one exit in one run.
type ExitUse struct {
	Name   string     `json:"name,omitempty"` // From a scene file.
	Center [2]float64 `json:"center"`         // Of the box around it, to tell it by.
	Floor  int        `json:"floor"`
	Count  int        `json:"count"`
	First  float64    `json:"first_seconds"`
	Last   float64    `json:"last_seconds"`
	Flow   float64    `json:"per_second"` // Between the first and the last; 0 until there are two.

	// BySecond[k] is how many left after k seconds and by k+1. It ends with the last.
	BySecond []int `json:"-"`
}

// LineUse is who crossed one measuring line in one run.
type LineUse struct {
	Name    string  `json:"name"` // The scene file's, or else one such as "line 1".
	Forward int     `json:"forward"`
	Back    int     `json:"back"`
	First   float64 `json:"first_seconds"` // Either way, like Last.
	Last    float64 `json:"last_seconds"`
	Flow    float64 `json:"per_second"` // Net, whichever way most went, between the first and the last.
}

func (r *Result) sortRuns() {
	slices.SortFunc(r.Runs, func(a, b Run) int { return cmp.Compare(a.Seed, b.Seed) })
}

func sortByID(people []Person) {
	slices.SortFunc(people, func(a, b Person) int { return cmp.Compare(a.ID, b.ID) })
}

// thousandths drops the digits that summing time steps leaves. It never gives -0.
func thousandths(v float64) float64 { return math.Round(v*1000)/1000 + 0 }

// version returns that of this module in the running program.
func version() string {
	const module, unknown = "github.com/jostle/jostle", "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path == module {
				return cmp.Or(cmp.Or(m.Replace, m).Version, unknown)
			}
		}
	}
	return unknown
}
