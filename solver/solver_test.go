package solver

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// graph is a set of constraints. An edge's Index is its place in edges.
type graph struct {
	rows  int
	edges []record.Edge
}

// drawGraph mixes near and far edges, anchors, and hubs with more edges than there are colours.
// Row 0 is kinematic.
func drawGraph(t *rapid.T) graph {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	g := graph{rows: rapid.SampledFrom([]int{2, 9, 100, 257, 600, 1100, 2500}).Draw(t, "rows")}
	anyRow := func() int { return 1 + random.IntN(g.rows-1) }
	join := func(row, other int) {
		a, b := record.End(row), record.End(other)
		if other == row || other >= g.rows || random.IntN(10) == 0 {
			b = []record.End{record.Fixed, record.Kinematic(0)}[random.IntN(2)]
		}
		if random.IntN(2) == 0 {
			a, b = b, a
		}
		g.edges = append(g.edges, record.NewEdge(record.Kind(random.IntN(int(record.KindCount))), int32(len(g.edges)), a, b))
	}
	for range g.rows * rapid.IntRange(0, 12).Draw(t, "quarter edges a row") / 4 {
		row := anyRow()
		join(row, row+random.IntN(12))
	}
	for range rapid.IntRange(0, 60).Draw(t, "far edges") {
		join(anyRow(), anyRow())
	}
	for range rapid.IntRange(0, 2).Draw(t, "hubs") {
		hub := anyRow()
		for range random.IntN(400) {
			join(hub, anyRow())
		}
	}
	return g
}

func (g graph) ends(e record.Edge) (rows []int) {
	for _, end := range []record.End{e.A, e.B} {
		if end >= 0 {
			rows = append(rows, int(end))
		}
	}
	return rows
}

func (g graph) plan(s *Solver) {
	chunks := record.Cut(g.rows)
	byChunk := make([][]record.Edge, chunks.Count)
	for i, e := range g.edges {
		ends := g.ends(e)
		chunk := chunks.Of(record.Row(ends[i%len(ends)]))
		byChunk[chunk] = append(byChunk[chunk], e)
	}
	s.Follow(chunks, &record.Changes{All: true}, nil, nil)
	s.Plan(byChunk, nil)
}

// flood returns the lowest row of each row's island, or -1 for a row with no edge.
func (g graph) flood() []int {
	next, island := make([][]int, g.rows), slices.Repeat([]int{-1}, g.rows)
	for _, e := range g.edges {
		for _, row := range g.ends(e) {
			next[row] = append(next[row], g.ends(e)...)
		}
	}
	for first := range island {
		for stack := slices.Clone(next[first]); len(stack) > 0; {
			row := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; island[row] < 0 {
				island[row], stack = first, append(stack, next[row]...)
			}
		}
	}
	return island
}

const substeps = 3

// checkPlans gives one solver two graphs in turn, so that leftovers of the first would show.
func checkPlans(t *testing.T, kernels *kernel.Set, check func(*rapid.T, graph, *Solver)) {
	rapid.Check(t, func(t *rapid.T) {
		workers := pool.New(rapid.IntRange(1, 3).Draw(t, "workers"), "solver")
		defer workers.Close()
		env := &record.Env{Params: record.Params{Substeps: substeps}}
		env.VX, env.VY, env.Spin = []float64{7}, []float64{0}, []float64{0}
		env.Refinement, env.InvMass = make([]float64, 2500), make([]float64, 2500)
		s := New(env, kernels, workers)
		for range 2 {
			g := drawGraph(t)
			env.JointRows = make([]record.JointRows, len(g.edges))
			g.plan(s)
			check(t, g, s)
		}
	})
}

func TestIslandsMatchAFlood(t *testing.T) {
	checkPlans(t, kernel.Portable(), func(t *rapid.T, g graph, s *Solver) {
		count := 0
		for row, want := range g.flood() {
			if want == row {
				count++
			}
			if flying := s.env.Flying[row] == 1; flying != (want < 0) {
				t.Fatalf("row %d of island %d has flying %v", row, want, flying)
			} else if got := int(s.Island(record.Row(row))); !flying && got != want {
				t.Fatalf("row %d is in island %d, want %d", row, got, want)
			}
		}
		if got := s.Counters().Islands; got != count {
			t.Fatalf("%d islands, want %d", got, count)
		}
	})
}

func TestTasksThatMayRunTogetherShareNothing(t *testing.T) {
	checkPlans(t, kernel.Portable(), func(t *rapid.T, _ graph, s *Solver) {
		users := map[record.Slot][]taskID{}
		use := func(slot record.Slot, id taskID) {
			for _, earlier := range users[slot] {
				above := id
				for id < s.bundle(0) && above > earlier {
					above /= 2
				}
				if above != earlier {
					t.Fatalf("tasks %d and %d share slot %d", earlier, id, slot)
				}
			}
			if !slices.Contains(users[slot], id) {
				users[slot] = append(users[slot], id)
			}
		}
		for id := taskID(1); int(id) < len(s.tasks); id++ {
			for _, l := range s.tasks[id].layers {
				for _, slot := range l.slots {
					use(slot, id)
				}
				for _, r := range l.runs[:l.runCount] {
					for _, batch := range r.lanes {
						for lane := range record.Width {
							use(batch.A[lane], id)
							use(batch.B[lane], id)
						}
					}
				}
			}
		}
	})
}

// TestMain fixes the properties' seed, unless the command line sets another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
