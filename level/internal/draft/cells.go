package draft

import (
	"cmp"
	"slices"
)

// CompareCells orders cells by row, and then by column.
func CompareCells(a, b Cell) int {
	if a.Row != b.Row {
		return cmp.Compare(a.Row, b.Row)
	}
	return cmp.Compare(a.Column, b.Column)
}

// SortCells puts cells in the order of a Layer's. Of those in one place it keeps the last, which is drawn on top.
func SortCells(cells []Cell) []Cell {
	if !slices.IsSortedFunc(cells, CompareCells) {
		slices.SortStableFunc(cells, CompareCells)
	}
	kept := cells[:0]
	for i, c := range cells {
		if i+1 == len(cells) || CompareCells(c, cells[i+1]) != 0 {
			kept = append(kept, c)
		}
	}
	return kept
}
