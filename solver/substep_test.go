package solver

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// recorder replaces the kernels and notes, a letter a call, what happens to each body and edge.
// It takes no lock, so the race detector also checks the schedule.
type recorder struct {
	graph
	byBody, byEdge [][]byte
	fault          atomic.Pointer[string]
}

func (d *recorder) require(ok bool, fault string) {
	if !ok {
		d.fault.Store(new(fault))
	}
}

func (d *recorder) bodies(letter byte) kernel.Bodies {
	return func(_ *record.Env, slots []record.Slot) {
		for _, slot := range slots {
			if int(slot) < d.rows {
				d.byBody[slot] = append(d.byBody[slot], letter)
			}
		}
	}
}

func (d *recorder) pass(kind record.Kind, letter byte) kernel.Pass {
	return func(env *record.Env, batches []record.Lanes, data []float64) {
		for i, b := range batches {
			if letter == 'p' {
				data[i] = float64(b.Index[0])
			}
			d.require(data[i] == float64(b.Index[0]), "a batch lost its data")
			var seen []record.Slot
			for lane := range int32(record.Width) {
				if last := b.Count - 1; lane > last {
					d.require(b.A[lane] == b.A[last] && b.B[lane] == b.B[last] && b.Index[lane] == b.Index[last], "bad padding")
					continue
				}
				e := d.edges[b.Index[lane]]
				d.require(e.Kind() == kind, "an edge went to another kind's kernel")
				d.byEdge[e.Index()] = append(d.byEdge[e.Index()], letter)
				for side, slot := range [2]record.Slot{b.A[lane], b.B[lane]} {
					end := [2]record.End{e.A, e.B}[side]
					if end < 0 {
						d.require(int(slot) >= d.rows && (env.Motions[slot].VX == env.VX[0]) == (end != record.Fixed), "a wrong stand-in")
						continue
					}
					d.require(slot == record.Slot(end), "an edge changed its end")
					d.require(!slices.Contains(seen, slot), "a batch has a body twice")
					seen = append(seen, slot)
					// A subdomain may store before the separator above it relaxes, so a body does not note stores.
					if log := d.byBody[slot]; letter != 'w' && (len(log) == 0 || log[len(log)-1] != letter) {
						d.byBody[slot] = append(log, letter)
					}
				}
			}
		}
	}
}

func (d *recorder) kernels() *kernel.Set {
	set := &kernel.Set{
		Load: d.bodies('L'), Kick: d.bodies('K'), Drift: d.bodies('D'), Unload: d.bodies('U'),
		Fly: func(_ *record.Env, first, end int) {
			for row := first; row < end; row++ {
				d.byBody[row] = append(d.byBody[row], 'F')
			}
		},
	}
	for kind := range record.KindCount {
		set.Constraints[kind] = kernel.Constraint{
			Stride: 1, Prepare: d.pass(kind, 'p'), Solve: d.pass(kind, 's'), Relax: d.pass(kind, 'r'), Store: d.pass(kind, 'w'),
		}
	}
	return set
}

func TestEveryBodyAndEdgeGetsEachStageOnceAndInOrder(t *testing.T) {
	d := &recorder{}
	checkPlans(t, d.kernels(), func(t *rapid.T, g graph, s *Solver) {
		for range 2 { // a plan serves many steps
			d.graph, d.byBody, d.byEdge = g, make([][]byte, g.rows), make([][]byte, len(g.edges))
			s.Solve()
			for chunk := range s.chunks.Count {
				s.Fly(chunk)
			}
			if fault := d.fault.Swap(nil); fault != nil {
				t.Fatal(*fault)
			}
			for i, got := range d.byEdge {
				if want := "p" + strings.Repeat("sr", substeps) + "w"; string(got) != want {
					t.Fatalf("edge %d went through %s, want %s", i, got, want)
				}
			}
			for row, island := range g.flood() {
				want := "F"
				if island >= 0 {
					want = "LpsDr" + strings.Repeat("KsDr", substeps-1) + "UF"
				}
				if got := d.byBody[row]; string(got) != want {
					t.Fatalf("row %d went through %s, want %s", row, got, want)
				}
			}
		}
	})
}
