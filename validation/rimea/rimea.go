// Package rimea runs the 16 tests of RiMEA, the German guideline for microscopic evacuation analysis.
// Each is one or more of the scene files beside this one, which the jostle command also runs.
// docs/validation.md has the results, and says where the dimensions come from.
package rimea

// Test is one of the guideline's tests.
type Test struct {
	Number  int
	Title   string
	measure func(*Result, Size) error
}

// Run runs the test's scenes. A figure out of its range is a row that does not hold, and no error.
func (t Test) Run(size Size) (Result, error) {
	var r Result
	err := t.measure(&r, size)
	return r, err
}

// All lists the tests in order.
func All() []Test {
	return []Test{
		{1, "speed in a corridor", walker},
		{2, "speed up stairs", upStairs},
		{3, "speed down stairs", downStairs},
		{4, "speed against density", corridor},
		{5, "reaction times", delays},
		{6, "a corner", corner},
		{7, "an age group's speeds", ageGroup},
		{8, "parameters in three storeys", parameters},
		{9, "half the doors", doors},
		{10, "assigned exits", assignedExits},
		{11, "choice of exit", exitChoice},
		{12, "bottlenecks", bottlenecks},
		{13, "crowded stairs", crowdedStairs},
		{14, "choice of route", routeChoice},
		{15, "a crowd at a corner", crowdAtCorner},
		{16, "single file", singleFile},
	}
}

// Size says how long a test runs.
type Size int

// The sizes.
const (
	Full  Size = iota // the files as they are
	Quick             // fewer seeds, people or seconds, against the same ranges
)

func (s Size) pick(full, quick int) int {
	if s == Full {
		return full
	}
	return quick
}
