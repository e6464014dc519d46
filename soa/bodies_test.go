package soa

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

func TestBodiesMatchAModel(t *testing.T) {
	workers := pool.New(1, "rows")
	defer workers.Close()
	value := func(body record.BodyIndex, column int) float64 { return float64(int(body) * (column + 7) * 31 % 101) }
	rapid.Check(t, func(t *rapid.T) {
		var columns record.Columns
		table, floats := NewBodies(&columns, workers), columns.Floats()
		awake, next := map[record.BodyIndex]bool{}, record.BodyIndex(0)
		var sort record.Sort
		var listed []record.BodyIndex
		pick := func(t *rapid.T) record.BodyIndex {
			if len(awake) == 0 {
				t.Skip("no bodies")
			}
			return rapid.SampledFrom(slices.Sorted(maps.Keys(awake))).Draw(t, "body")
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				for range rapid.SampledFrom([]int{1, 1, 5, 150}).Draw(t, "count") {
					row := table.Add(next)
					for i, column := range floats {
						(*column)[row] += value(next, i) // a new row is zero
					}
					awake[next] = next%3 > 0
					table.SetAwake(next, awake[next])
					next++
				}
			},
			"remove": func(t *rapid.T) {
				body := pick(t)
				table.Remove(body)
				delete(awake, body)
			},
			"wake": func(t *rapid.T) {
				body := pick(t)
				awake[body] = rapid.Bool().Draw(t, "awake")
				table.SetAwake(body, awake[body])
			},
			"sort": func(t *rapid.T) {
				if sort.Pieces == 0 {
					sort = table.BeginSort(1, rapid.Uint32Range(1, 4).Draw(t, "pieces"))
				}
				table.SortPiece(&sort)
			},
			"list": func(*rapid.T) {
				listed = slices.Clone(columns.Body[:table.Awake()])
				clear(table.Changed())
			},
			"": func(t *rapid.T) {
				for row, changed := range table.Changed() {
					if changed == 0 && (row >= len(listed) || listed[row] != columns.Body[row]) {
						t.Fatalf("row %d has changed unmarked", row)
					}
				}
				for body, want := range awake {
					row := table.Row(body)
					if columns.Body[row] != body || (row < table.Awake()) != want {
						t.Fatalf("body %d is lost at row %d", body, row)
					}
					for i, column := range floats {
						if len(*column) != len(awake) || (*column)[row] != value(body, i) {
							t.Fatalf("column %d is wrong for body %d", i, body)
						}
					}
				}
			},
		})
	})
}

func TestSortPutsALatticeOnOnePath(t *testing.T) {
	const side, cell = 64, 0.25
	workers := pool.New(2, "rows")
	defer workers.Close()
	for i, origin := range []float64{0, -1e7, 0, 3} {
		pieces := uint32(i + 1)
		var c record.Columns
		table := NewBodies(&c, workers)
		for body, place := range rand.New(rand.NewPCG(1, 1)).Perm(side * side) {
			row := table.Add(record.BodyIndex(body))
			c.X[row], c.Y[row] = origin+cell*float64(place%side), origin+cell*float64(place/side)
			table.SetAwake(record.BodyIndex(body), true)
		}
		for sort := table.BeginSort(cell, pieces); sort.Pieces > 0; {
			before := sort.Done
			if !table.SortPiece(&sort) || sort.Pieces > 0 && sort.Done-before > side*side/pieces*5/4 {
				t.Fatalf("one of %d pieces went from row %d to %d", pieces, before, sort.Done)
			}
		}
		for sort := table.BeginSort(cell, pieces); sort.Pieces > 0; {
			if table.SortPiece(&sort) {
				t.Fatal("sorted rows moved")
			}
		}
		for row := 1; row < side*side; row++ {
			if step := math.Abs(c.X[row]-c.X[row-1]) + math.Abs(c.Y[row]-c.Y[row-1]); step != cell {
				t.Fatalf("rows %d and %d are %v apart", row-1, row, step)
			}
		}
	}
}
