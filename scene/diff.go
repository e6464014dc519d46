package scene

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/internal/compare"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// Diff is [physics.Diff] for the bytes of two checkpoints or snapshots, whose bodies it calls by their names. It also compares
// what would drive them on: the length of a step, the timed changes that are still to come, and the Memory of Go code, which
// need not be at hand. Names, the Note and how a scene is shown do not count. An error says whether it is of A or of B.
func Diff(a, b []byte, limit int) ([]physics.Difference, error) {
	first, err := openToCompare(a)
	if err != nil {
		return nil, &DiffError{Err: err}
	}
	defer first.Close()
	second, err := openToCompare(b)
	if err != nil {
		return nil, &DiffError{Second: true, Err: err}
	}
	defer second.Close()

	differences := diffWorlds(first.Simulation, second.Simulation, limit)
	for i := range differences {
		d := &differences[i]
		if name := cmp.Or(first.saved.names[d.Body], second.saved.names[d.Body]); name != "" {
			d.Subject += fmt.Sprintf(" %q", name)
		}
	}
	return append(differences, diffDrives(first, second, limit)...), nil
}

// DiffError is the error of [Diff] for data that it cannot open.
type DiffError struct {
	Second bool // It is of B, and not of A.
	Err    error
}

func (e *DiffError) Error() string {
	if e.Second {
		return "B: " + e.Err.Error()
	}
	return "A: " + e.Err.Error()
}

func (e *DiffError) Unwrap() error { return e.Err }

// compared is a checkpoint with its snapshot restored.
type compared struct {
	*Simulation
	saved   *checkpoint
	outlook scenefile.Outlook
}

func openToCompare(data []byte) (compared, error) {
	saved, sim, err := openSaved(data)
	c := compared{Simulation: sim, saved: saved}
	if err != nil || saved.file == nil {
		return c, err
	}
	file, err := scenefile.Load(saved.file.name, strings.NewReader(saved.file.text))
	if err == nil {
		c.outlook, err = file.Outlook(saved.file.progress, saved.recipe.bodies)
	}
	if err != nil {
		sim.Close()
	}
	return c, asFileError(err)
}

func diffWorlds(a, b *Simulation, limit int) []physics.Difference {
	switch {
	case a.Crowd != nil && b.Crowd != nil:
		return crowd.Diff(a.Crowd, b.Crowd, limit)
	case a.Fluid != nil && b.Fluid != nil:
		return fluid.Diff(a.Fluid, b.Fluid, limit)
	}
	return physics.Diff(a.World, b.World, limit)
}

// drive is what steps a world. The names of its fields are those of a physics.Difference.
type drive struct {
	HasCrowd, HasFluid bool
	Dt                 float64
	ChangesToCome      []scenefile.Change
	GoCode             string
}

// clockwork is what matters only while timed changes or Go code act on a world.
type clockwork struct {
	Step         int
	SceneFile    string
	Bodies       int
	Seed         uint64
	EventsOfStep string
}

func diffDrives(a, b compared, limit int) (differences []physics.Difference) {
	r := &compare.Report[physics.Body]{Limit: limit}
	first, second := a.drive(), b.drive()
	first.Dt, second.Dt = cmp.Or(first.Dt, second.Dt), cmp.Or(second.Dt, first.Dt) // A snapshot from before any step has none.
	compare.Values(r, "run", first, second)
	if a.isDriven() && b.isDriven() {
		compare.Values(r, "run", a.clockwork(), b.clockwork())
		compare.Each(r, "variable %q", compare.Listed(a.variables), compare.Listed(b.variables))
	}
	for _, line := range r.Lines {
		differences = append(differences, physics.Difference(line))
	}
	return differences
}

func (c compared) isDriven() bool { return c.saved.code != nil || c.outlook.Changes != nil }

func (c compared) drive() drive {
	d := drive{HasCrowd: c.Crowd != nil, HasFluid: c.Fluid != nil, Dt: c.saved.setup.Dt, ChangesToCome: c.outlook.Changes}
	if c.saved.code != nil {
		d.GoCode = "scene " + c.saved.recipe.name
	}
	return d
}

func (c compared) clockwork() clockwork {
	w := clockwork{Step: c.saved.taken, SceneFile: c.outlook.Targets}
	if code := c.saved.code; code != nil {
		w.Bodies, w.Seed, w.EventsOfStep = c.saved.recipe.bodies, c.saved.recipe.seed, code.events
	}
	return w
}

func (c compared) variables(yield func(string, struct{ Value string }) bool) {
	for _, v := range cmp.Or(c.saved.code, new(codeState)).variables {
		if !yield(v.name, struct{ Value string }{v.value}) {
			return
		}
	}
}
