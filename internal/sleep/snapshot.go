package sleep

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
)

// Save writes the section SLEP: the woken bodies, and each sleeper's link and parked contacts.
func (sl *Sleepers) Save(out *wire.Writer) {
	out.Section("SLEP")
	out.Len(len(sl.woken))
	for _, index := range sl.woken {
		out.U32(uint32(index))
	}
	for index := 0; index < len(sl.store.Bodies) && sl.count > 0; index++ {
		if sl.store.Bodies[index].Flags&store.Asleep == 0 {
			continue
		}
		out.U32(uint32(sl.next[index]))
		sl.contacts.SaveParked(out, record.BodyIndex(index))
	}
}

// Load reads and checks what Save wrote. The store and the awake contacts must have been loaded.
func (sl *Sleepers) Load(in wire.Reader) error {
	sl.count, sl.woken, sl.next = 0, sl.woken[:0], sl.next[:0]
	for range in.Count(4) {
		sl.woken = append(sl.woken, sl.store.ReadBody(&in))
	}
	sl.hasPredecessor = buffer.Sized(sl.hasPredecessor, len(sl.store.Bodies))
	clear(sl.hasPredecessor)
	for index := range sl.store.Bodies {
		if sl.store.Bodies[index].Flags&store.Asleep == 0 || !in.OK() {
			continue
		}
		sl.count++
		sl.next = buffer.Extended(sl.next, len(sl.store.Bodies))
		next := record.BodyIndex(in.Index(len(sl.store.Bodies)))
		sl.next[index] = next
		in.Require(sl.store.Bodies[next].Flags&store.Asleep != 0, "an island holds a body that is not asleep")
		in.Require(!sl.hasPredecessor[next], "an island is not a ring")
		sl.hasPredecessor[next] = true
		sl.contacts.LoadParked(&in, record.BodyIndex(index))
	}
	in.Require(!in.OK() || !sl.contacts.HasDuplicates(), "a contact, here or in section CONT, is listed twice")
	return in.Close()
}

// SaveTrends writes the trends of the awake bodies that have been still, in the order of their rows.
func (sl *Sleepers) SaveTrends(out *wire.Writer) {
	place, count := out.BeginCount(), 0
	for row, index := range sl.store.Env.Body[:sl.store.Rows.Awake()] {
		if sl.store.Env.Still[row] > 0 && !sl.store.DisableSleep {
			for _, x := range sl.trends[index].numbers() {
				out.U32(math.Float32bits(*x))
			}
			count++
		}
	}
	out.EndCount(place, count)
}

// LoadTrends reads what SaveTrends wrote. If the snapshot has no layout section, all trends start afresh.
func (sl *Sleepers) LoadTrends(in *wire.Reader, hasLayout bool) {
	sl.trends = buffer.Sized(sl.trends, len(sl.store.Bodies)*num.OneIf(!sl.store.DisableSleep))
	if !hasLayout {
		clear(sl.trends)
		return
	}
	count := in.Count(4 * len(new(trend).numbers()))
	for row, index := range sl.store.Env.Body[:sl.store.Rows.Awake()] {
		if sl.store.Env.Still[row] > 0 && !sl.store.DisableSleep {
			for _, x := range sl.trends[index].numbers() {
				*x = math.Float32frombits(in.U32())
				in.Require(math.Abs(float64(*x)) <= math.MaxFloat32, "a body's trend is impossible")
			}
			count--
		}
	}
	in.Require(count == 0, "the still bodies and their trends disagree")
}

// numbers lists a trend's fields in the order in which a snapshot holds them.
func (t *trend) numbers() [7]*float32 {
	v, a := &t.velocity, &t.acceleration
	return [...]*float32{&v[0], &v[1], &v[2], &a[0], &a[1], &a[2], &t.seconds}
}

// Adopt exchanges state with a set that has loaded a snapshot.
func (sl *Sleepers) Adopt(loaded *Sleepers) {
	sl.count = loaded.count
	buffer.Swap(&sl.trends, &loaded.trends)
	buffer.Swap(&sl.next, &loaded.next)
	buffer.Swap(&sl.woken, &loaded.woken)
}
