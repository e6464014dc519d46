package broadphase

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// follow renumbers what is known of the kept proxies. A new proxy gets an empty fat box, so that Check finds it outside
// and it searches like any other that has moved.
func (f *Finder) follow(starts []record.Proxy) {
	before := len(f.kept)
	copy(f.starts, starts)
	for i := range f.chunks {
		c := &f.chunks[i]
		if c.first == int(starts[i]) && c.end == int(starts[i+1]) {
			continue
		}
		c.first, c.end = int(starts[i]), int(starts[i+1])
		for w := range f.scratch {
			f.scratch[w].counts = buffer.Sized(f.scratch[w].counts, max(len(f.scratch[w].counts), c.end-c.first+1))
		}
	}
	f.exact, f.kept, f.partners = record.Carry(f.exact, f.changes), record.Carry(f.kept, f.changes), record.Carry(f.partners, f.changes)
	for _, e := range f.changes.Edits {
		for a := e.New.First; a < e.New.End; a++ {
			f.kept[a], f.partners[a] = nowhere(), 0
		}
	}
	switch {
	case f.changes.Shifted:
		f.cache = max(f.cache, pairsOnly)
		f.overlay.forget()
	case f.cache == pairsAndTable:
		f.table.boxes = f.kept[:len(f.table.boxes)] // which may have grown into a new array
		f.overlay.hide(len(f.kept), before)
	}
}

// followPairs drops a chunk's pairs with shapes that have changed, and renumbers the rest.
func (f *Finder) followPairs(c *chunk, fixedChanged bool) {
	renumbered := f.changes.Renumbered()
	if len(c.pairs) == 0 || !fixedChanged && (c.highest < renumbered.First || c.pairs[0].A() >= renumbered.End) {
		return
	}
	kept, highest := 0, record.Proxy(0)
	for _, old := range c.pairs {
		if pair, ok := f.changes.Follow(old); ok {
			c.pairs[kept], highest = pair, max(highest, higherProxy(pair))
			kept++
		}
	}
	c.pairs, c.changed, c.highest = c.pairs[:kept], kept < len(c.pairs), highest
}

func higherProxy(pair record.Pair) record.Proxy {
	if pair.Fixed() {
		return pair.A()
	}
	return record.Proxy(pair.B())
}

// nearFixedChange reports whether a chunk may have had, or should have, a pair with a fixed shape that has changed.
func (f *Finder) nearFixedChange(c *chunk) bool {
	for i := 0; i < len(f.images) && len(f.changes.Regions) > 0; i++ {
		area := f.facing(&c.covered, f.images[i])
		if !proper(&area) || slices.ContainsFunc(f.changes.Regions, area.Overlaps) {
			return true
		}
	}
	return false
}
