package study

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// JoinError says which two results cannot be joined, and why.
type JoinError struct {
	First, Second int // Their places among the arguments of Join. The cause names the first one's value first.
	Cause         error
}

func (e *JoinError) Error() string {
	return fmt.Sprintf("results %d and %d cannot be joined: %v", e.First+1, e.Second+1, e.Cause)
}

func (e *JoinError) Unwrap() error { return e.Cause }

// Join returns the result that one study of all the seeds would give, in whatever order they come. Results of
// different versions, inputs or plans, or that share a seed, give a [*JoinError]. The arguments are not changed.
func Join(results ...*Result) (*Result, error) {
	if len(results) == 0 {
		return nil, errors.New("there are no results to join")
	}
	holder, lowest := map[uint64]int{}, results[0]
	for i, r := range results {
		if err := r.check(); err != nil {
			return nil, fmt.Errorf("result %d: %w", i+1, err)
		}
		if err := results[0].sameStudy(r); err != nil {
			return nil, &JoinError{0, i, err}
		}
		for _, run := range r.Runs {
			if first, taken := holder[run.Seed]; taken {
				return nil, &JoinError{first, i, fmt.Errorf("both hold seed %d, which would count twice", run.Seed)}
			}
			holder[run.Seed] = i
		}
		if r.Runs[0].Seed < lowest.Runs[0].Seed {
			lowest = r // It names the files, which the jobs may have known by different names.
		}
	}
	joined := &Result{Version: lowest.Version, Inputs: lowest.Inputs, Plan: lowest.Plan}
	for _, r := range results {
		joined.absorb(r)
	}
	joined.sortRuns()
	return joined, nil
}

func (r *Result) absorb(other *Result) {
	r.Runs, r.Cells = append(r.Runs, other.Runs...), mergeCells(r.Cells, other.Cells)
}

// sameStudy returns the first thing, other than seeds, in which two results differ.
func (r *Result) sameStudy(other *Result) error {
	if r.Version != other.Version {
		return fmt.Errorf("they come from different versions of Jostle, %s and %s", r.Version, other.Version)
	}
	for _, input := range slices.Concat(r.Inputs, other.Inputs) {
		a, b := named(r.Inputs, input.Name), named(other.Inputs, input.Name)
		if !slices.EqualFunc(a, b, sameInput) {
			return fmt.Errorf("their inputs differ: %q is %s in one and %s in the other", input.Name, describe(a), describe(b))
		}
	}
	if !reflect.DeepEqual(r.Plan, other.Plan) {
		return errors.New("their floors or exits differ")
	}
	if !slices.EqualFunc(r.Runs[0].Lines, other.Runs[0].Lines, func(a, b LineUse) bool { return a.Name == b.Name }) {
		return errors.New("their measuring lines differ")
	}
	return nil
}

func named(inputs []Input, name string) []Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(i Input) bool { return i.Name != name })
}

func sameInput(a, b Input) bool {
	return a.SHA256 == b.SHA256 && (a.SHA256 != "" || a.Value == b.Value)
}

func describe(inputs []Input) (text string) {
	if len(inputs) == 0 {
		return "not given"
	}
	for i, input := range inputs {
		if i > 0 {
			text += ", "
		}
		if text += fmt.Sprintf("%.200q", input.Value); input.SHA256 != "" {
			text += fmt.Sprintf(" (SHA-256 %.12s)", input.SHA256)
		}
	}
	return text
}
