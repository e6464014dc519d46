package record

import "github.com/jostle/jostle/geom"

// Survey is what a grid must know of its boxes to tell whether one level will do.
// A NaN in any box spreads to its sizes.
type Survey struct {
	Bounds           geom.AABB
	Longest          float64 // side
	MinHalfPerimeter float64 // width plus height
}

// GridEntry is an item (low half) and its box in a grid's units, modulo 8 cells (a byte for each of
// max x, max y, -min x and -min y). Adding a probe leaves in each field a difference that is not
// negative if the boxes overlap, so one sum and one mask make a test that has no false negatives.
type GridEntry uint64

// BoxSigns are the bits of a sum that are clear if the boxes may overlap.
const BoxSigns GridEntry = 0x80808080 << 32

// PackBox returns the entry of item 0 for a box in units.
func PackBox(minX, minY, maxX, maxY int64) GridEntry {
	return GridEntry(uint16(maxX+maxY<<8))<<32 | GridEntry(-(minX+minY<<8))<<48
}

// Item returns the number of the box.
func (e GridEntry) Item() int { return int(uint32(e)) }

// Probe returns what to add to entries to test them against the box of e.
func (e GridEntry) Probe() GridEntry { return e>>48<<32 | e>>32<<48 }

// CellShift turns a grid's units into cells, which have 32 each way.
const CellShift = 5

// GridLevel is a uniform grid without edges. Its buckets are those from First to First + Mask.
type GridLevel struct {
	Scale               float64 // units per metre; 0 in the level of unbounded boxes, which is one cell
	First, Mask, Stride uint32
}

// Units rounds a coordinate within the level's bounds.
func (l *GridLevel) Units(x float64) int64 { return int64(x * l.Scale) }

// Bucket returns the bucket of a cell, counted from the level's first. A row of cells is one range.
func (l *GridLevel) Bucket(x, y int64) uint32 { return (uint32(x) + uint32(y)*l.Stride) & l.Mask }

// Locate returns the entry and the bucket of an item, which is filed under its lower corner.
func (l *GridLevel) Locate(item int, box *geom.AABB) (GridEntry, uint32) {
	var minX, minY, maxX, maxY int64
	if l.Scale > 0 {
		minX, minY, maxX, maxY = l.Units(box.Min.X), l.Units(box.Min.Y), l.Units(box.Max.X), l.Units(box.Max.Y)
	}
	return PackBox(minX, minY, maxX, maxY) | GridEntry(item), l.First + l.Bucket(minX>>CellShift, minY>>CellShift)
}

const (
	// ScanBlock is the number of entries that a scan reads at once, even from the end of the last row.
	ScanBlock = 8

	// LongRow is the most entries that a scan takes from three cells in a row.
	LongRow = 120

	// ScanHits bounds the hits of a scan, with what it writes beyond them. It is a power of two.
	ScanHits = 2048

	// FullScan is the number of hits after which a scan takes no more items.
	FullScan = ScanHits - 3*LongRow - 2*ScanBlock
)

// Scan is a search of a grid, for each of a range of items, for those above it in the nine cells
// about its own.
type Scan struct {
	// By item.
	Keys    []GridEntry
	Buckets []uint32
	Ranks   []uint8 // index in Levels; empty when there is one level

	Levels  []GridLevel
	Starts  []uint32    // bucket b is Entries[Starts[b]:Starts[b+1]]
	Entries []GridEntry // followed by ScanBlock of padding

	Hits, Tests int
	Partners    [ScanHits]uint32 // by hit
	Owners      [ScanHits]uint32 // an item at its first hit, or where that would be; the rest is left alone
}
