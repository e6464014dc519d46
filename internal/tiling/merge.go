// Package tiling merges the tiles of a map into a few rectangles.
package tiling

// Block is a rectangle of tiles of one kind, without its end column and end row.
type Block struct{ Column, EndColumn, Row, EndRow, Kind int }

// Merger joins each row's tiles into runs, and stacks equal runs. A floor is thus one block.
// The zero value is ready.
type Merger struct {
	blocks       []Block
	run          Block // that is still growing
	before, here []int // blocks that reach the row before the run's, and its own, by column
	next         int   // in before
}

// Add takes a tile. Tiles must come in ascending order of row, and then of column.
func (m *Merger) Add(column, row, kind int) {
	if r := &m.run; r.EndColumn == column && r.Row == row && r.Kind == kind && r.Column < column {
		r.EndColumn++
		return
	}
	m.endRun()
	if row != m.run.Row {
		m.before, m.here, m.next = m.here, m.before[:0], 0
	}
	m.run = Block{column, column + 1, row, row + 1, kind}
}

// Len returns the number of blocks so far. It may be one short.
func (m *Merger) Len() int { return len(m.blocks) }

// Finish returns the blocks, in the order of their first tiles.
func (m *Merger) Finish() []Block {
	m.endRun()
	return m.blocks
}

func (m *Merger) endRun() {
	r := m.run
	if r.Column == r.EndColumn {
		return
	}
	for m.next < len(m.before) && m.blocks[m.before[m.next]].Column < r.Column {
		m.next++
	}
	if m.next < len(m.before) {
		if b := &m.blocks[m.before[m.next]]; b.Column == r.Column && b.EndColumn == r.EndColumn && b.Kind == r.Kind && b.EndRow == r.Row {
			b.EndRow++
			m.here = append(m.here, m.before[m.next])
			return
		}
	}
	m.here, m.blocks = append(m.here, len(m.blocks)), append(m.blocks, r)
}
