package record

// Chunks cuts the awake rows into equal runs, the unit of parallel work. Rows are in spatial order,
// so a chunk is a compact patch. The cut depends on the numbers of rows so far, never on the workers.
type Chunks struct {
	Rows  int
	Count int // a power of two
	Size  int // a multiple of 8, so that chunks share no cache line of a column
}

const (
	minChunk = 128 // below it a chunk is mostly boundary
	// MaxChunk is the most rows in a chunk. Above it a chunk's contacts leave the cache.
	MaxChunk = 1024
	// fewChunks is how far a scene is cut before its chunks start to grow.
	fewChunks = 8
)

// Cut returns the chunks for a number of rows.
func Cut(rows int) Chunks {
	count := 1
	for count < fewChunks && rows >= 2*count*minChunk || rows > count*MaxChunk {
		count *= 2
	}
	return Chunks{Rows: rows, Count: count, Size: max(8, ((rows+count-1)/count+7)&^7)}
}

// Holding returns the chunks for a new number of rows. It keeps the present cut while that is nearly full, since a new
// one costs every stage all that it has kept, and otherwise makes one with some room to grow.
func (c Chunks) Holding(rows int) Chunks {
	spare := max(8, rows/64)
	if free := c.Capacity() - rows; free < 0 || free > 3*spare+8*c.Count || c.Count == 0 {
		c = Cut(rows + spare)
	}
	c.Rows = rows
	return c
}

// Capacity returns the number of rows that the chunks have room for.
func (c Chunks) Capacity() int { return c.Count * c.Size }

// IsValid reports whether chunks that were read from a snapshot are zero, or could have come from Cut.
func (c Chunks) IsValid() bool {
	return c == Chunks{} || c.Count&(c.Count-1) == 0 && c.Size%8 == 0 && c.Size <= MaxChunk && (c.Count == 1 || c.Count > 1 && c.Size >= minChunk)
}

// Range returns a chunk's rows, [first, end).
func (c Chunks) Range(chunk int) (first, end int) {
	return min(chunk*c.Size, c.Rows), min((chunk+1)*c.Size, c.Rows)
}

// Of returns the chunk that holds a row.
func (c Chunks) Of(row Row) int { return int(uint32(row) / uint32(c.Size)) }
