package store

import (
	"bytes"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// Proxies lists the awake solid shapes in the order of their rows. Sensors collide with nothing, and are listed apart.
type Proxies struct {
	List   []Proxy
	Starts []record.Proxy     // by chunk, and one more
	Bodies []record.BodyIndex // by row, when the list was made

	// These are by proxy too. They are apart from List so that a pass over the pairs stays in cache.
	Families     []Family
	Traits       []TraitsIndex
	Selective    []bool // it may be unable to collide with another
	AnySelective bool

	Sensors                  []Proxy // in the order of their rows
	newSensors, spareSensors []Proxy
	Catalog                  int // Catalog.Compactions when Traits was right
}

// OfRow returns the range of a body's proxies, which may be empty.
func (p *Proxies) OfRow(row record.Row) (first, end record.Proxy) {
	first = p.firstFrom(row, record.Proxy(row))
	return first, p.firstFrom(row+1, first+1)
}

// firstFrom returns the first proxy of a row or a later one. It tries a guess before it searches.
func (p *Proxies) firstFrom(row record.Row, guess record.Proxy) record.Proxy {
	if i := int(guess); i <= len(p.List) && (i == 0 || p.List[i-1].Row < row) && (i == len(p.List) || p.List[i].Row >= row) {
		return guess
	}
	return record.Proxy(countBefore(p.List, row))
}

// listEdits turns the runs of changed rows into Changes.Edits, and sets Proxies.Starts. oldRows is the number of awake
// rows at the last Arrange: those past the present end are edits too. It returns the number of edited rows.
func (st *Store) listEdits(oldRows int) (edited int) {
	p, c, changed := &st.Proxies, &st.changes, st.Rows.Changed()
	var row record.Row
	var old, offset record.Proxy // row's first proxy in the old list, and how far that moves
	advance := func(to int) {
		old, row = p.firstFrom(record.Row(to), old+record.Proxy(to-int(row))), record.Row(to)
	}
	edit := func(first, end int) {
		advance(first)
		e := record.Edit{FirstRow: row, Old: record.ProxyRange{First: old}, New: record.ProxyRange{First: old + offset, End: old + offset}}
		for _, index := range st.Env.Body[min(first, len(changed)):min(end, len(changed))] {
			for s := range st.ShapesOf(&st.Bodies[index]) {
				if st.TraitsOf(s).Sensor {
					p.newSensors = append(p.newSensors, Proxy{})
					st.describe(&p.newSensors[len(p.newSensors)-1], st.Row(index), &st.Bodies[index], s, false)
				} else {
					e.New.End++
				}
			}
		}
		advance(end)
		e.EndRow, e.Old.End, offset, edited = row, old, e.New.End-old, edited+end-first
		c.Edits = append(c.Edits, e)
	}
	// Past so many edits nothing will be mended, and each takes the rest of its chunk.
	p.newSensors = p.newSensors[:0]
	mostEdits := st.Chunks.Rows/4 + fewEdits
	c.Edits = buffer.Sized(c.Edits, mostEdits+2*st.Chunks.Count+1)[:0]
	p.Starts = buffer.Sized(p.Starts, st.Chunks.Count+1)
	for chunk := range st.Chunks.Count {
		advance(chunk * st.Chunks.Size)
		p.Starts[chunk] = old + offset
		first, end := st.Chunks.Range(chunk)
		for first < end {
			unchanged := bytes.IndexByte(changed[first:end], 1)
			if unchanged < 0 {
				break
			}
			first += unchanged
			count := bytes.IndexByte(changed[first:end], 0)
			if count < 0 || len(c.Edits) >= mostEdits {
				count = end - first
			}
			edit(first, first+count)
			first += count
		}
		if first, gone := max(end, chunk*st.Chunks.Size), min(oldRows, (chunk+1)*st.Chunks.Size); first < gone {
			edit(first, gone)
		}
	}
	if capacity := st.Chunks.Capacity(); capacity < oldRows {
		edit(capacity, oldRows)
	}
	c.Proxies = len(p.List) + int(offset)
	p.Starts[st.Chunks.Count] = record.Proxy(c.Proxies)
	return edited
}

// applyEdits moves the proxies that are kept, and describes the new ones. That reads the records of their bodies
// and shapes, which is what costs.
func (st *Store) applyEdits() {
	p, c := &st.Proxies, &st.changes
	p.List, p.Families, p.Selective = record.Carry(p.List, c), record.Carry(p.Families, c), record.Carry(p.Selective, c)
	p.Traits = record.Carry(p.Traits, c)
	p.mergeSensors(c.Edits)
	p.Bodies, st.Env.Discs = buffer.Extended(p.Bodies, st.Chunks.Rows), buffer.Extended(st.Env.Discs, st.Chunks.Rows)
	st.Summaries = buffer.Extended(st.Summaries, st.Chunks.Count)
	if c.All || len(c.Edits) > st.Chunks.Count {
		st.Workers.Run(st.Chunks.Count, st.jobs.describe)
	} else {
		for chunk := range st.Chunks.Count {
			st.describeChunk(chunk, 0)
		}
	}
	p.AnySelective = slices.ContainsFunc(st.Summaries, func(s ChunkSummary) bool { return s.selective })
}

// describeChunk fills in the proxies of a chunk's edited rows, and clears the rows' marks.
func (st *Store) describeChunk(chunk, _ int) {
	p, changed, edits := &st.Proxies, st.Rows.Changed(), st.changes.EditsIn(st.Chunks, chunk)
	for _, e := range edits {
		next := e.New.First
		for row := e.FirstRow; row < min(e.EndRow, record.Row(len(changed))); row++ {
			b := st.BodyAt(row)
			alone := st.hasOneSolid(b)
			for index := range st.ShapesOf(b) {
				if !st.TraitsOf(index).Sensor {
					p.Families[next] = st.describe(&p.List[next], row, b, index, alone)
					p.Traits[next], p.Selective[next] = st.Shapes[index].Traits, p.List[next].Flags&selective != 0
					next++
				}
			}
			p.Bodies[row], changed[row] = st.Env.Body[row], 0
		}
	}
	if len(edits) > 0 || st.changes.All {
		st.summarize(chunk)
	}
}

func (st *Store) hasOneSolid(b *Body) bool {
	solids := 0
	for index := range st.ShapesOf(b) {
		if solids += num.OneIf(!st.TraitsOf(index).Sensor); solids > 1 {
			break
		}
	}
	return solids == 1
}

// followCatalog renews Proxies.Traits after a compaction.
func (st *Store) followCatalog() {
	if p := &st.Proxies; p.Catalog != st.Catalog.Compactions {
		for i := range p.List {
			p.Traits[i] = st.Shapes[p.List[i].Shape].Traits
		}
		p.Catalog = st.Catalog.Compactions
	}
}
