package contact

import (
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// orphans are the records that have no place among the pairs: those of shapes that have changed, those that a woken
// body brings, and those from a snapshot. They wait in the overflow span, and a new pair finds its own by its shapes.
// When the store says that everything has changed, every record is one.
type orphans struct {
	all       bool                // every record is an orphan
	home      *generation         // that holds them
	spans     [][familyCount]span // in home; empty if there are none
	index     [familyCount]keyIndex
	inherited [familyCount][]bool // by record of home: it has a successor
	parted    []ShapePair         // touching orphans that found no successor in the last step
}

// orphaned is the pair of a record that is about to become an orphan, or has left a blank behind. It is below any real one.
const orphaned record.Pair = 0

// Follow must come after each search for pairs, before the store forgets its changes. It marks for linking the chunks
// whose pairs have changed, renumbers the records of kept shapes, and makes orphans of the others.
func (t *Table) Follow(changes *record.Changes) {
	t.chunks = buffer.Extended(t.chunks, t.store.Chunks.Count)
	if t.orphans.all = t.orphans.all || changes.All; t.orphans.all {
		return
	}
	affected := changes.Shifted
	for i := range t.chunks {
		if t.pairs.Changed(i) {
			t.chunks[i].relink, affected = true, true
		}
	}
	if !affected || !changes.Any() {
		return
	}
	t.changes = changes
	t.store.Workers.Run(len(t.chunks), t.jobs.renumber)
	for chunk := range t.chunks {
		if t.chunks[chunk].orphans > 0 {
			t.evict(chunk)
		}
	}
}

// renumber gives a chunk's records their new proxy numbers, and marks those of changed shapes as orphaned. A chunk can
// be skipped if no proxy shifted and its pairs are the same, since the broad phase drops every pair of a changed shape.
func (t *Table) renumber(chunk, _ int) {
	if !t.changes.Shifted && !t.pairs.Changed(chunk) {
		return
	}
	orphans := 0
	for f := range familyCount {
		records := t.now.spans[chunk][f]
		keys := t.now.keys[f][records.first:records.end]
		for i := range keys {
			if keys[i].pair == orphaned {
				continue
			}
			pair, kept := t.changes.Follow(keys[i].pair)
			if keys[i].pair = pair; !kept {
				keys[i].pair = orphaned
				orphans++
			}
		}
	}
	t.chunks[chunk].orphans = orphans
}

// evict moves a chunk's marked records to the overflow span, and leaves blanks that the next merge drops.
func (t *Table) evict(chunk int) {
	now := &t.now
	now.openOverflow()
	for f := range familyCount {
		for i, end := now.spans[chunk][f].first, now.spans[chunk][f].end; i < end; i++ {
			if now.keys[f][i].pair != orphaned {
				continue
			}
			if now.hasState(f, i) {
				summary := now.summary(f, i)
				if now.add(&summary); f == manifolds {
					now.locals[len(now.locals)-1] = now.locals[i]
				}
			}
			if now.keys[f][i].bits = 0; f == discs {
				now.discImpulses[i] = record.DiscImpulse{}
			} else {
				now.locals[i].Count, now.manifoldImpulses[i] = 0, record.ManifoldImpulse{}
			}
		}
	}
	t.chunks[chunk].orphans = 0
}

// findOrphans indexes the orphans by identity.
func (t *Table) findOrphans() {
	o := &t.orphans
	if o.home = &t.now; t.swapped {
		o.home = &t.before
	}
	if o.spans = o.home.spans[o.home.linked:]; o.all {
		o.spans = o.home.spans
	}
	for f := range familyCount {
		// Sized even when unused, so that they grow only when the records do.
		room, count := max(cap(t.now.keys[f]), len(o.home.keys[f])), int32(0)
		for _, s := range o.spans {
			count += s[f].end - s[f].first
		}
		o.inherited[f] = buffer.Exact(o.inherited[f], room)
		o.index[f].reserve(room)
		o.index[f].reset(int(count))
	}
	t.store.Workers.Run(len(o.spans), t.jobs.indexOrphans)
}

// indexOrphans leaves out blank records, which have nothing to hand on.
func (t *Table) indexOrphans(task, _ int) {
	o := &t.orphans
	for f := range familyCount {
		x, records := &o.index[f], o.spans[task][f]
		clear(o.inherited[f][records.first:records.end])
		for i := records.first; i < records.end; i++ {
			if o.home.hasState(f, i) {
				x.next[i] = atomic.SwapInt32(x.head(o.home.keys[f][i].bits), i+1)
			}
		}
	}
}

// inherit gives a key the flags of the orphan with the same identity, and returns that orphan or noRecord. Keys are
// unique, so no two workers claim the same one.
func (o *orphans) inherit(f store.Family, key *recordKey) int32 {
	if len(o.spans) == 0 {
		return noRecord
	}
	old := o.index[f].find(o.home.keys[f], key.bits&identity)
	if old != noRecord {
		key.bits |= o.home.keys[f][old].bits & inheritedFlags
		o.inherited[f][old] = true
	}
	return old
}

// inheritDiscs gives the records of a span the impulses of their orphans, which are the same whichever disc is A.
func (t *Table) inheritDiscs(records span) {
	for i := records.first; i < records.end && len(t.orphans.spans) > 0; i++ {
		if old := t.orphans.inherit(discs, &t.now.keys[discs][i]); old != noRecord {
			t.now.discImpulses[i] = t.orphans.home.discImpulses[old]
		}
	}
}

// startManifold makes the record for a key that a merge found no predecessor for: its orphan, or else a blank one.
func (t *Table) startManifold(at int32) {
	now, home := &t.now, t.orphans.home
	key, local := &now.keys[manifolds][at], &now.locals[at]
	old := t.orphans.inherit(manifolds, key)
	if old == noRecord {
		*local, now.manifoldImpulses[at] = record.LocalManifold{}, record.ManifoldImpulse{}
		t.describeManifold(local, *key)
		return
	}
	*local, now.manifoldImpulses[at] = home.locals[old], home.manifoldImpulses[old]
	local.Reusable = t.isReusable(local, key.bits)
	if reversed := home.keys[manifolds][old].bits.shapeA() != key.bits.shapeA(); t.describeManifold(local, *key) != reversed {
		local.Count = 0 // A and B have changed places
	}
}

// dropOrphans discards all orphans, and notes the touches that end because no pair claimed them.
func (t *Table) dropOrphans() {
	o := &t.orphans
	// Room for a usual share at once, so that chance does not allocate.
	o.parted = buffer.Sized(o.parted, (len(t.now.keys[discs])+len(t.now.keys[manifolds]))/16)[:0]
	for _, s := range o.spans {
		for f := range familyCount {
			for i := s[f].first; i < s[f].end; i++ {
				if bits := o.home.keys[f][i].bits; !o.inherited[f][i] && bits&parked == 0 && o.home.touching(f, i) {
					o.parted = append(o.parted, bits.shapePair())
				}
			}
		}
	}
	o.all, o.spans = false, nil
	t.now.closeOverflow()
}
