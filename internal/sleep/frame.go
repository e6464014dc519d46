package sleep

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// A Frame goes with a store.Frame. It holds the links and contacts of the sleepers that were touched.
type Frame struct {
	count    int
	woken    []record.BodyIndex
	sleepers []sleeperRecord
	contacts []contact.Summary
}

type sleeperRecord struct {
	index, next record.BodyIndex
	first, end  int // of its contacts
}

// BeginFrame fills a frame with the present.
func (sl *Sleepers) BeginFrame(f *Frame) {
	f.count, f.woken, f.sleepers, f.contacts = sl.count, append(f.woken[:0], sl.woken...), f.sleepers[:0], f.contacts[:0]
}

// Record adds a sleeper that is about to be touched.
func (sl *Sleepers) Record(f *Frame, index record.BodyIndex) {
	first := len(f.contacts)
	f.contacts = sl.contacts.AppendParked(f.contacts, index)
	f.sleepers = append(f.sleepers, sleeperRecord{index, sl.next[index], first, len(f.contacts)})
}

// Undo takes the sleepers back to where a frame began, from where the next began. bodies are those that the store's
// frame has.
func (sl *Sleepers) Undo(f *Frame, bodies []store.BodyRecord) {
	sl.count, sl.woken = f.count, append(sl.woken[:0], f.woken...)
	for i := range bodies {
		sl.contacts.ReplaceParked(bodies[i].Index, nil)
	}
	for _, r := range f.sleepers {
		sl.next = buffer.Extended(sl.next, max(len(sl.next), int(r.index)+1))
		sl.next[r.index] = r.next
		sl.contacts.ReplaceParked(r.index, f.contacts[r.first:r.end])
	}
}

// AdoptTrends is Adopt for a set that has loaded nothing else.
func (sl *Sleepers) AdoptTrends(loaded *Sleepers) { buffer.Swap(&sl.trends, &loaded.trends) }
