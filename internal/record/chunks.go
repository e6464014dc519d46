package record

// Chunks cuts the awake rows into equal runs, the unit of parallel work. Rows are in spatial order,
// so a chunk is a compact patch. The cut depends on the number of rows alone, never on the workers.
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

// Range returns a chunk's rows, [first, end).
func (c Chunks) Range(chunk int) (first, end int) {
	return min(chunk*c.Size, c.Rows), min((chunk+1)*c.Size, c.Rows)
}

// Of returns the chunk that holds a row.
func (c Chunks) Of(row Row) int { return int(uint32(row) / uint32(c.Size)) }
