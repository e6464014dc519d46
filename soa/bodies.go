package soa

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Bodies keeps the body columns dense, with the awake rows first.
type Bodies struct {
	columns *record.Columns
	floats  []*[]float64
	rows    []record.Row // by body
	changed []uint8      // by row
	awake   int
	sorter  sorter
}

// NewBodies returns a table that manages columns.
func NewBodies(columns *record.Columns, workers *pool.Pool) *Bodies {
	b := &Bodies{columns: columns, floats: columns.Floats()}
	b.sorter.bind(b, workers)
	return b
}

// Row returns where a body is now.
func (b *Bodies) Row(body record.BodyIndex) record.Row { return b.rows[body] }

// Awake returns the number of awake rows.
func (b *Bodies) Awake() record.Row { return record.Row(b.awake) }

// Changed returns, for each awake row, 1 if its body has come there or been marked since the
// caller last cleared the element, and otherwise 0.
func (b *Bodies) Changed() []uint8 { return b.changed[:b.awake] }

// MarkChanged sets a body's element of Changed.
func (b *Bodies) MarkChanged(body record.BodyIndex) { b.changed[b.rows[body]] = 1 }

// Reserve makes room for a total number of rows.
func (b *Bodies) Reserve(total record.Row) {
	c := b.columns
	if int(total) <= cap(c.Body) {
		return
	}
	c.Body = buffer.Extended(c.Body, int(total))[:len(c.Body)]
	// One slab, with columns staggered by five cache lines: were they all page-aligned, a loop over
	// many of them would fight for one set of the cache.
	const page, stagger = 512, 40
	stride := cap(c.Body)
	if stride > page {
		stride = (stride+page-1)&^(page-1) + stagger
	}
	slab := buffer.Exact[float64](nil, stride*len(b.floats))
	for i, column := range b.floats {
		*column = append(slab[i*stride:i*stride:(i+1)*stride], *column...)
	}
}

// Add gives a body a row of zeros, not awake.
func (b *Bodies) Add(body record.BodyIndex) record.Row {
	row := len(b.columns.Body)
	b.Reserve(record.Row(row + 1))
	b.columns.Body, b.changed = append(b.columns.Body, body), buffer.Extended(b.changed, row+1)
	for _, column := range b.floats {
		*column = (*column)[:row+1]
		(*column)[row] = 0
	}
	if int(body) >= len(b.rows) {
		b.rows = buffer.Extended(b.rows, int(body)+1)
	}
	b.rows[body] = record.Row(row)
	return record.Row(row)
}

// Remove drops a body's row.
func (b *Bodies) Remove(body record.BodyIndex) {
	b.SetAwake(body, false)
	last := len(b.columns.Body) - 1
	b.swap(b.rows[body], record.Row(last))
	b.columns.Body = b.columns.Body[:last]
	for _, column := range b.floats {
		*column = (*column)[:last]
	}
}

// SetAwake moves a body into or out of the awake rows.
func (b *Bodies) SetAwake(body record.BodyIndex, awake bool) {
	switch row := b.rows[body]; {
	case awake && row >= b.Awake():
		b.swap(row, b.Awake())
		b.MarkChanged(body)
		b.awake++
	case !awake && row < b.Awake():
		b.awake--
		b.swap(row, b.Awake())
	}
}

// ClearAwake makes no row awake, and moves none.
func (b *Bodies) ClearAwake() { b.awake = 0 }

// AppendValues appends a row's number in each column.
func (b *Bodies) AppendValues(values []float64, row record.Row) []float64 {
	values = buffer.Extended(values, len(values)+len(b.floats))
	own := values[len(values)-len(b.floats):]
	for i, column := range b.floats {
		own[i] = (*column)[row]
	}
	return values
}

// SetValues undoes AppendValues.
func (b *Bodies) SetValues(row record.Row, values []float64) {
	for i, column := range b.floats {
		(*column)[row] = values[i]
	}
}

func (b *Bodies) swap(i, j record.Row) {
	if i == j {
		return
	}
	for _, column := range b.floats {
		(*column)[i], (*column)[j] = (*column)[j], (*column)[i]
	}
	first, second := b.columns.Body[i], b.columns.Body[j]
	b.seat(first, j)
	b.seat(second, i)
}

// seat records that a body is in a row, and marks the row as changed.
func (b *Bodies) seat(body record.BodyIndex, row record.Row) {
	b.columns.Body[row], b.rows[body], b.changed[row] = body, row, 1
}

// Rebuild makes the table hold the given distinct bodies in that order, the first ones awake, with
// unspecified values. indices is more than any body's index.
func (b *Bodies) Rebuild(order []record.BodyIndex, awake record.Row, indices int) {
	b.Reserve(record.Row(len(order)))
	b.columns.Body, b.awake = append(b.columns.Body[:0], order...), int(awake)
	for _, column := range b.floats {
		*column = (*column)[:len(order)]
	}
	b.rows, b.changed = buffer.Sized(b.rows, indices), buffer.Sized(b.changed, len(order))
	for row, body := range order {
		b.seat(body, record.Row(row))
	}
}

// Exchange swaps the contents of two tables.
func (b *Bodies) Exchange(other *Bodies) {
	*b.columns, *other.columns = *other.columns, *b.columns
	b.rows, other.rows = other.rows, b.rows
	b.changed, other.changed = other.changed, b.changed
	b.awake, other.awake = other.awake, b.awake
}
