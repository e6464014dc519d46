package sensor

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
)

// Save writes the section SENS, which holds the overlaps.
func (tr *Tracker) Save(out *wire.Writer) {
	out.Section("SENS")
	out.Len(len(tr.overlaps))
	for _, o := range tr.overlaps {
		out.U32(uint32(o.Sensor()))
		out.U32(uint32(o.Visitor()))
	}
}

// Load reads and checks what Save wrote. The store must have been loaded.
func (tr *Tracker) Load(in wire.Reader) error {
	overlaps := buffer.Sized(tr.overlaps, in.Count(8))
	for i := range overlaps {
		sensor, visitor := tr.store.ReadShape(&in), tr.store.ReadShape(&in)
		if !in.OK() {
			break
		}
		overlaps[i] = overlapOf(sensor, visitor)
		in.Require(sensor != visitor, "an overlap has no sensor")
		in.Require(i == 0 || overlaps[i-1] < overlaps[i], "the overlaps are out of order")
	}
	tr.overlaps = overlaps
	return in.Close()
}

// Lapsed counts the overlaps whose sensor has been made solid since the last step. A snapshot holds that number
// elsewhere, as a check.
func (tr *Tracker) Lapsed() (count int) {
	for _, o := range tr.overlaps {
		count += num.OneIf(tr.store.Shapes[o.Sensor()].Exists() && !tr.store.TraitsOf(o.Sensor()).Sensor)
	}
	return count
}

// SaveChanged lists the shapes whose overlaps the next step must find again. To search for others too
// would give the same overlaps, except in a heap.
func (tr *Tracker) SaveChanged(out *wire.Writer) {
	place, count := out.BeginCount(), 0
	first, last := store.ShapeIndex(0), store.NoShape
	if changed := tr.log.Shapes(); len(changed) > 0 {
		first, last = slices.Min(changed), slices.Max(changed)
	}
	for index := first; index <= last; index++ {
		if tr.log.Has(index) && tr.store.Shapes[index].Exists() {
			out.U32(uint32(index))
			count++
		}
	}
	out.EndCount(place, count)
}

// LoadChanged reads what SaveChanged wrote. If the snapshot has no layout section, every sensor counts as changed.
func (tr *Tracker) LoadChanged(layout *wire.Reader, hasLayout bool) {
	log := &tr.log
	if log.Restart(); !hasLayout {
		for index := range store.ShapeIndex(len(tr.store.Shapes)) {
			if tr.store.IsSensor(index) {
				log.Add(index)
			}
		}
		return
	}
	last := store.NoShape
	for range layout.Count(4) {
		index := store.ShapeIndex(layout.Index(len(tr.store.Shapes)))
		if layout.Require(last < index, "the changed shapes are out of order") {
			log.Add(index)
		}
		last = index
	}
}

// Adopt takes the state of a tracker that has loaded a snapshot, and works out the rest from the store.
func (tr *Tracker) Adopt(loaded *Tracker) {
	count := 0
	for index := range store.ShapeIndex(len(tr.store.Shapes)) {
		count += num.OneIf(tr.store.IsSensor(index))
	}
	tr.AdoptCounted(loaded, count)
}

// Count returns the number of sensors.
func (tr *Tracker) Count() int { return tr.count }

// AdoptCounted is Adopt when the number of sensors is known.
func (tr *Tracker) AdoptCounted(loaded *Tracker, count int) {
	buffer.Swap(&tr.overlaps, &loaded.overlaps)
	tr.tree.Clear()
	tr.count = count
	if tr.log.Stop(); tr.count > 0 {
		tr.log.Restart()
	}
	for _, index := range loaded.log.Shapes() {
		tr.log.Add(index)
	}
	loaded.log.Stop()
}
