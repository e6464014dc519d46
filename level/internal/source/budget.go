package source

import "fmt"

// MaxCoordinate bounds a tile's column and row, and any length in pixels.
const MaxCoordinate = 1 << 27

// Budget is how much of something a map may ask for, with all the files that it names.
type Budget struct {
	what         string
	limit, spent int64
}

// Afford checks that an amount is left.
func (b *Budget) Afford(amount int64) error {
	if amount > b.limit-b.spent {
		return fmt.Errorf("the map has more than the limit of %d %s", b.limit, b.what)
	}
	return nil
}

// Spend takes an amount, before the memory for it is used.
func (b *Budget) Spend(amount int64) error {
	err := b.Afford(amount)
	if err == nil {
		b.spent += amount
	}
	return err
}

// Budgets are all the limits on one map.
type Budgets struct{ Bytes, Cells, Tiles, Objects, Properties, Shapes, Corners Budget }

func newBudgets() Budgets {
	return Budgets{
		Bytes:      Budget{what: "bytes in its files", limit: 128 << 20},
		Cells:      Budget{what: "cells in its layers", limit: 1 << 26},
		Tiles:      Budget{what: "tiles", limit: 1 << 24},
		Objects:    Budget{what: "objects, layers and kinds of tile", limit: 1 << 19},
		Properties: Budget{what: "properties, with those that are inherited", limit: 1 << 22},
		Shapes:     Budget{what: "shapes", limit: 1 << 21},
		Corners:    Budget{what: "corners", limit: 1 << 24},
	}
}

// SpendGrid checks and takes the size of a layer or a chunk.
func (b *Budgets) SpendGrid(columns, rows int) error {
	if columns < 0 || rows < 0 || columns > MaxCoordinate || rows > MaxCoordinate {
		return fmt.Errorf("its size is %d x %d tiles, want 0 to %d each way", columns, rows, MaxCoordinate)
	}
	if err := b.Cells.Spend(int64(columns) * int64(rows)); err != nil {
		return fmt.Errorf("its size is %d x %d tiles: %w", columns, rows, err)
	}
	return nil
}
