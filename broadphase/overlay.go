package broadphase

import (
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// overlay holds the proxies whose fat boxes have changed since the main table was built. Their entries there are
// ignored, and a small table of their own is rebuilt instead.
type overlay struct {
	proxies  []record.Proxy
	boxes    []geom.AABB
	table    table
	outdated bool // proxies have been taken out since the table was built
	rebuilt  int  // entries built since the last full search

	marks []uint8 // by proxy, and all zero after a full search

	effort  atomic.Int64 // tests made by costly searches in this step
	failed  atomic.Bool
	wrapped atomic.Bool // a proxy may have passed a periodic side in this step
}

const (
	inOverlay = 1 << iota
	movedNow  // in this step
	removed   // it is past the last proxy
)

// At most one proxy in overlayShare may be outside the main table.
const overlayShare = 8

func (o *overlay) forget() {
	clear(o.marks)
	o.proxies, o.rebuilt, o.outdated = o.proxies[:0], 0, false
}

// hide makes searches skip the proxies from first to end, which were the last ones and no longer exist.
func (o *overlay) hide(first, end int) {
	o.marks = buffer.Extended(o.marks, max(len(o.marks), end))
	listed := uint8(0)
	for a := first; a < end; a++ {
		listed, o.marks[a] = listed|o.marks[a]&inOverlay, removed
	}
	if listed != 0 {
		o.proxies, o.outdated = slices.DeleteFunc(o.proxies, func(a record.Proxy) bool { return int(a) >= first }), true
	}
}

// buildOverlay adds this step's moved proxies to the overlay, and rebuilds its table. If proxies have been renumbered,
// it rebuilds the main table first.
func (f *Finder) buildOverlay(escapes int) {
	o, count := &f.overlay, len(f.fat)
	if escapes > 0 && f.cache == pairsOnly {
		f.buildTable()
	}
	o.marks = buffer.Extended(o.marks, max(len(o.marks), count))
	if len(o.proxies) == 0 {
		o.proxies, o.boxes = buffer.Sized(o.proxies, count/overlayShare)[:0], buffer.Sized(o.boxes, count/overlayShare)
		o.table.reserve(f.workers, count/overlayShare)
	}
	if escapes == 0 && !o.outdated {
		return
	}
	for _, a := range o.proxies {
		o.marks[a] = inOverlay
	}
	for i := range f.chunks {
		c := &f.chunks[i]
		for a := c.first + len(c.moved); a < c.first+c.escapes; a++ { // a tight chunk moves as a whole
			c.moved = append(c.moved, record.Proxy(a))
		}
		for _, a := range c.moved {
			if o.marks[a]&inOverlay == 0 {
				o.proxies = append(o.proxies, a)
			}
			o.marks[a] = inOverlay | movedNow
		}
	}
	o.boxes = buffer.Sized(o.boxes, len(o.proxies))
	for i, a := range o.proxies {
		o.boxes[i] = f.fat[a]
	}
	o.table.build(f.workers, o.boxes, o.table.survey(o.boxes), f.cellSize)
	o.rebuilt, o.outdated = o.rebuilt+len(o.proxies), false
}

// neighbors visits every other proxy that overlaps a, until visit returns false.
func (f *Finder) neighbors(a int, tests *int, visit func(b int, image record.Image) bool) bool {
	o := &f.overlay
	for _, image := range f.images {
		box := f.facing(&f.fat[a], image)
		if !f.table.region(0, &box, tests, func(b int) bool {
			return o.marks[b] != 0 || b == a || visit(b, image)
		}) || !o.table.region(0, &box, tests, func(i int) bool {
			return int(o.proxies[i]) == a || visit(int(o.proxies[i]), image)
		}) {
			return false
		}
	}
	return true
}
