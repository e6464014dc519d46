package contact

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/narrowphase"
)

// savedBits are the bits of a key that a snapshot holds, by their present values.
const savedBits = identity | near | embedded

// The sizes of records. A contact is its key, then its impulses as float32.
const (
	discContactSize     = 8 + 4*4
	manifoldContactSize = 8 + 6*4
	manifoldHeadSize    = 9
	manifoldPoseSize    = 32
)

// Blank records are left out, so the bytes do not depend on the grid's margins.

func (b *generation) keepsDisc(i int32) bool {
	bits := b.keys[discs][i].bits
	return bits&parked == 0 && (bits&(near|embedded) != 0 || b.discImpulses[i] != record.DiscImpulse{})
}

func (b *generation) keepsManifold(i int32) bool {
	bits := b.keys[manifolds][i].bits
	return bits&parked == 0 && (b.locals[i].Count > 0 || b.touching(manifolds, i))
}

func (t *Table) Save(out *wire.Writer) {
	now := &t.now
	out.Section("CONT")
	place, count := out.BeginCount(), 0
	for _, spans := range now.spans {
		for i := spans[discs].first; i < spans[discs].end; i++ {
			if now.keepsDisc(i) {
				saveDisc((*[discContactSize]byte)(out.Next(discContactSize)), now.keys[discs][i].bits, &now.discImpulses[i])
				count++
			}
		}
	}
	out.EndCount(place, count)
	place, count = out.BeginCount(), 0
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if now.keepsManifold(i) {
				saveManifold((*[manifoldContactSize]byte)(out.Next(manifoldContactSize)), now.keys[manifolds][i].bits, &now.manifoldImpulses[i])
				count++
			}
		}
	}
	out.EndCount(place, count)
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

func saveDisc(to *[discContactSize]byte, bits keyBits, i *record.DiscImpulse) {
	binary.LittleEndian.PutUint64(to[0:], uint64(bits&savedBits))
	putPair(to[8:], i.Normal, i.Tangent)
	putPair(to[16:], i.TotalNormal, i.TotalTangent)
}

func saveManifold(to *[manifoldContactSize]byte, bits keyBits, i *record.ManifoldImpulse) {
	binary.LittleEndian.PutUint64(to[0:], uint64(bits&savedBits))
	putPair(to[8:], i.Normal1, i.Normal2)
	putPair(to[16:], i.Tangent, i.Rolling)
	putPair(to[24:], i.TotalNormal, i.TotalTangent)
}

func (t *Table) takeKey(from []byte, faults *uint64) keyBits {
	bits := keyBits(binary.LittleEndian.Uint64(from))
	a, b := bits.shapeA(), bits.shapeB()
	sound := t.store.KnowsShape(a) && t.store.KnowsShape(b) && t.store.Shapes[a].Body != t.store.Shapes[b].Body
	*faults |= uint64(bits&^savedBits) | uint64(uint8(bits>>lapShift)&15&^t.store.LapBits()) | uint64(num.OneIf(!sound))
	t.loaded = append(t.loaded, recordKey{bits: bits})
	return bits
}

// HasDuplicates reports whether a contact is listed twice, which would leave its heir to chance.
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

func (t *Table) takeManifold(from *[manifoldContactSize]byte, i *record.ManifoldImpulse, faults *uint64) keyBits {
	i.Normal1, i.Normal2 = takePair(from[8:], faults)
	i.Tangent, i.Rolling = takePair(from[16:], faults)
	i.TotalNormal, i.TotalTangent = takePair(from[24:], faults)
	return t.takeKey(from[:], faults)
}

// Load fills a book that is all annex.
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

// A face that is being reused is a function of the pose at which it was computed, so only that is
// saved, and the next step computes it again.

const (
	pointCountBits = 3
	swappedBit     = 4
	reusableBit    = 8 // its pose follows
)

func saveManifoldHead(out *wire.Writer, features [2]narrowphase.Feature, count uint8, swapped, reusable bool) {
	head := (*[manifoldHeadSize]byte)(out.Next(manifoldHeadSize))
	binary.LittleEndian.PutUint32(head[0:], uint32(features[0])*uint32(num.OneIf(count > 0)))
	binary.LittleEndian.PutUint32(head[4:], uint32(features[1])*uint32(num.OneIf(count > 1)))
	head[8] = count | uint8(swappedBit*num.OneIf(swapped)|reusableBit*num.OneIf(reusable))
}

// loadManifoldHead reads the head of the face for a key that has been checked.
func (t *Table) loadManifoldHead(in *wire.Reader, key keyBits) (features [2]narrowphase.Feature, count uint8, swapped, reusable bool) {
	head := (*[manifoldHeadSize]byte)(in.Next(manifoldHeadSize))
	features[0], features[1] = narrowphase.Feature(binary.LittleEndian.Uint32(head[0:])), narrowphase.Feature(binary.LittleEndian.Uint32(head[4:]))
	count, swapped, reusable = head[8]&pointCountBits, head[8]&swappedBit != 0, head[8]&reusableBit != 0
	if swapped {
		key = key.reversed()
	}
	// A removed shape may have had any number of corners.
	a, b := uint32(cmp.Or(t.store.Shapes[key.shapeA()].Outline.Count, tuning.MaxCorners)), uint32(cmp.Or(t.store.Shapes[key.shapeB()].Outline.Count, tuning.MaxCorners))
	highA, highB := uint32(max(features[0], features[1]))>>16, uint32(max(uint16(features[0]), uint16(features[1])))
	fits := highA < a && highB < b && (min(a, b) > 1 || !reusable)
	if !fits || count > 2 || head[8] >= 2*reusableBit {
		in.Fail("a manifold is impossible")
	}
	return features, count, swapped, reusable
}

func (t *Table) SaveManifolds(out *wire.Writer) {
	now := &t.now
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if !now.keepsManifold(i) {
				continue
			}
			f := &now.locals[i]
			reusable := t.isReusable(f, now.keys[manifolds][i].bits)
			if saveManifoldHead(out, featuresOf(f), uint8(f.Count), f.Swapped, reusable); reusable {
				pose := (*[manifoldPoseSize]byte)(out.Next(manifoldPoseSize))
				binary.LittleEndian.PutUint64(pose[0:], math.Float64bits(f.X))
				binary.LittleEndian.PutUint64(pose[8:], math.Float64bits(f.Y))
				binary.LittleEndian.PutUint64(pose[16:], math.Float64bits(f.Cos))
				binary.LittleEndian.PutUint64(pose[24:], math.Float64bits(f.Sin))
			}
		}
	}
	for at := range t.parked.all {
		p := &t.parked.records[at]
		saveManifoldHead(out, p.features, p.Points, p.swapped, false)
	}
}

// LoadManifolds need not compare a pose with the bodies' true one: the step uses it only if they are near.
func (t *Table) LoadManifolds(in *wire.Reader) {
	for i, key := range t.now.keys[manifolds] {
		f := &t.now.locals[i]
		features, count, swapped, reusable := t.loadManifoldHead(in, key.bits)
		if *f = manifoldWith(features, count, swapped); reusable {
			pose := (*[manifoldPoseSize]byte)(in.Next(manifoldPoseSize))
			number := func(at int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(pose[at:])) }
			f.X, f.Y, f.Cos, f.Sin, f.Reusable, f.Restored = number(0), number(8), number(16), number(24), true, true
			in.Require(math.Abs(f.X)+math.Abs(f.Y) <= 4*tuning.MaxStateSize && math.Abs(geom.V(f.Cos, f.Sin).LenSq()-1) < 1e-5, "a manifold's pose is impossible")
		}
	}
	for at := range t.parked.all {
		p := &t.parked.records[at]
		var reusable bool
		p.features, p.Points, p.swapped, reusable = t.loadManifoldHead(in, p.bits)
		in.Require(!reusable, "a sleeping manifold has a pose")
	}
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

// Adopt exchanges records with a table that has loaded a snapshot.
func (t *Table) Adopt(loaded *Table) {
	buffer.Swap(&t.now, &loaded.now)
	t.forgotten.Restart()
	buffer.Swap(&t.parked, &loaded.parked)
	t.touching.awake.Invalidate()
	t.touching.parked.Invalidate()
}
