package contact

import (
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
)

// savedBits are the bits of a key that a snapshot holds, by their present values.
const savedBits = identity | withinTouch | embedded

// The sizes of records. A contact is its key, then its impulses as float32.
const (
	discContactSize     = 8 + 4*4
	manifoldContactSize = 8 + 6*4
	manifoldHeadSize    = 9
	manifoldPoseSize    = 32
)

// Save writes the identities and impulses of the awake contacts. Blank records are left out, so the bytes do not depend
// on the broad phase's margins.
func (t *Table) Save(out *wire.Writer) {
	now := &t.now
	out.Section("CONT")
	place, count := out.BeginCount(), 0
	for _, spans := range now.spans {
		for i := spans[discs].first; i < spans[discs].end; i++ {
			if now.discHasState(i) {
				saveDisc((*[discContactSize]byte)(out.Next(discContactSize)), now.keys[discs][i].bits, &now.discImpulses[i])
				count++
			}
		}
	}
	out.EndCount(place, count)
	place, count = out.BeginCount(), 0
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if now.manifoldHasState(i) {
				saveManifold((*[manifoldContactSize]byte)(out.Next(manifoldContactSize)), now.keys[manifolds][i].bits, &now.manifoldImpulses[i])
				count++
			}
		}
	}
	out.EndCount(place, count)
}

// Load reads what Save wrote. All the records go in the overflow span, so the next step takes them as orphans.
func (t *Table) Load(in wire.Reader) error {
	now, faults := &t.now, uint64(0)
	discCount := in.Count(discContactSize)
	data := in.Next(discCount * discContactSize)
	manifoldCount := in.Count(manifoldContactSize)
	now.resize(discCount, manifoldCount)
	p := &t.parked
	p.records, p.free, p.firsts = p.records[:0], p.free[:0], p.firsts[:0]
	t.loaded = buffer.Sized(t.loaded, discCount+manifoldCount)[:0]
	now.spans, now.linked = append(now.spans[:0], [familyCount]span{{0, int32(discCount)}, {0, int32(manifoldCount)}}), 0
	for i := range discCount {
		from, impulse := (*[discContactSize]byte)(data[i*discContactSize:]), &now.discImpulses[i]
		now.keys[discs][i] = recordKey{bits: t.takeKey(from[:], &faults)}
		impulse.Normal, impulse.Tangent = takePair(from[8:], &faults)
		impulse.TotalNormal, impulse.TotalTangent = takePair(from[16:], &faults)
	}
	data = in.Next(manifoldCount * manifoldContactSize)
	for i := range manifoldCount {
		from := (*[manifoldContactSize]byte)(data[i*manifoldContactSize:])
		now.keys[manifolds][i] = recordKey{bits: t.takeManifold(from, &now.manifoldImpulses[i], &faults)}
		now.locals[i].Count, now.locals[i].Swapped, now.locals[i].Reusable = 0, false, false
	}
	in.Require(faults == 0, "a contact is impossible")
	return in.Close()
}

// SaveParked writes a sleeping body's contacts.
func (t *Table) SaveParked(out *wire.Writer, body record.BodyIndex) {
	place, count := out.BeginCount(), 0
	for at := range t.parked.of(body) {
		p := &t.parked.records[at]
		saveManifold((*[manifoldContactSize]byte)(out.Next(manifoldContactSize)), p.bits, &p.Impulse)
		out.Bool(p.family == discs)
		count++
	}
	out.EndCount(place, count)
}

// LoadParked reads what SaveParked wrote. It follows Load.
func (t *Table) LoadParked(in *wire.Reader, body record.BodyIndex) {
	lists, faults := &t.parked, uint64(0)
	for i := range in.Count(manifoldContactSize + 1) {
		p, at := Summary{next: noParked}, parkedIndex(len(lists.records))
		p.bits = t.takeManifold((*[manifoldContactSize]byte)(in.Next(manifoldContactSize)), &p.Impulse, &faults)
		if !in.Require(faults == 0, "a contact is impossible") {
			return
		}
		in.Require(t.store.Shapes[p.bits.shapeA()].Body == body || t.store.Shapes[p.bits.shapeB()].Body == body, "a body holds the contact of others")
		if p.family = store.Family(num.OneIf(!in.Bool())); i == 0 {
			*lists.firstOf(body) = at
		} else {
			lists.records[at-1].next = at
		}
		lists.records = append(lists.records, p)
	}
}

// HasDuplicates reports whether the loaded snapshot lists a contact twice. Which copy a pair inherited would then
// depend on the workers' timing.
func (t *Table) HasDuplicates() bool {
	x := &t.orphans.index[0]
	x.reserve(cap(t.loaded))
	x.reset(len(t.loaded))
	for i, key := range t.loaded {
		if x.find(t.loaded, key.bits&identity) != noRecord {
			return true
		}
		head := x.head(key.bits)
		x.next[i], *head = *head, int32(i+1)
	}
	return false
}

// Adopt exchanges records with a table that has loaded a snapshot.
func (t *Table) Adopt(loaded *Table) {
	buffer.Swap(&t.parked, &loaded.parked)
	t.AdoptAwake(loaded)
}

// AdoptAwake is Adopt, but leaves the contacts of sleepers alone.
func (t *Table) AdoptAwake(loaded *Table) {
	buffer.Swap(&t.now, &loaded.now)
	t.unreusable.Restart()
	t.byBody.awake.Invalidate()
	t.byBody.parked.Invalidate()
}

func saveDisc(to *[discContactSize]byte, bits keyBits, impulse *record.DiscImpulse) {
	binary.LittleEndian.PutUint64(to[0:], uint64(bits&savedBits))
	putPair(to[8:], impulse.Normal, impulse.Tangent)
	putPair(to[16:], impulse.TotalNormal, impulse.TotalTangent)
}

func saveManifold(to *[manifoldContactSize]byte, bits keyBits, impulse *record.ManifoldImpulse) {
	binary.LittleEndian.PutUint64(to[0:], uint64(bits&savedBits))
	putPair(to[8:], impulse.Normal1, impulse.Normal2)
	putPair(to[16:], impulse.Tangent, impulse.Rolling)
	putPair(to[24:], impulse.TotalNormal, impulse.TotalTangent)
}

func (t *Table) takeManifold(from *[manifoldContactSize]byte, impulse *record.ManifoldImpulse, faults *uint64) keyBits {
	impulse.Normal1, impulse.Normal2 = takePair(from[8:], faults)
	impulse.Tangent, impulse.Rolling = takePair(from[16:], faults)
	impulse.TotalNormal, impulse.TotalTangent = takePair(from[24:], faults)
	return t.takeKey(from[:], faults)
}

// takeKey reads a key and lists it for HasDuplicates. It sets bits in faults if the key is impossible.
func (t *Table) takeKey(from []byte, faults *uint64) keyBits {
	bits := keyBits(binary.LittleEndian.Uint64(from))
	a, b := bits.shapeA(), bits.shapeB()
	sound := t.store.KnowsShape(a) && t.store.KnowsShape(b) && t.store.Shapes[a].Body != t.store.Shapes[b].Body
	*faults |= uint64(bits&^savedBits) | uint64(uint8(bits>>lapShift)&15&^t.store.LapBits()) | uint64(num.OneIf(!sound))
	t.loaded = append(t.loaded, recordKey{bits: bits})
	return bits
}

func putPair(to []byte, a, b float32) {
	binary.LittleEndian.PutUint64(to, uint64(math.Float32bits(a))|uint64(math.Float32bits(b))<<32)
}

// takePair also sets a bit in faults if a number is not finite: only then does its exponent overflow.
func takePair(from []byte, faults *uint64) (a, b float32) {
	const exponents, one, carries = 0x7f800000_7f800000, 0x00800000_00800000, 0x80000000_80000000
	both := binary.LittleEndian.Uint64(from)
	*faults |= (both&exponents + one) & carries
	return math.Float32frombits(uint32(both)), math.Float32frombits(uint32(both >> 32))
}
