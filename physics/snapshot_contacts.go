package physics

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/narrowphase"
)

// savedBits are the bits of a key that a snapshot holds, by their present values.
const savedBits = identity | near | tangled

// The sizes of records. A contact is its key, then its impulses as float32.
const (
	discContactSize     = 8 + 4*4
	manifoldContactSize = 8 + 6*4
	faceHeadSize        = 9
	facePoseSize        = 32
)

// Blank records are left out, so the bytes do not depend on the grid's margins.

func (b *book) keepsDisc(i int32) bool {
	bits := b.keys[store.DiscFamily][i].bits
	return bits&parked == 0 && (bits&(near|tangled) != 0 || b.discImpulses[i] != record.DiscImpulse{})
}

func (b *book) keepsManifold(i int32) bool {
	bits := b.keys[store.ManifoldFamily][i].bits
	return bits&parked == 0 && (b.faces[i].Count > 0 || b.touching(store.ManifoldFamily, i))
}

func (w *World) saveContacts(out *wire.Writer) {
	now := &w.contacts.now
	out.Section("CONT")
	place, count := out.BeginCount(), 0
	for _, spans := range now.spans {
		for i := spans[store.DiscFamily].first; i < spans[store.DiscFamily].end; i++ {
			if now.keepsDisc(i) {
				saveDisc((*[discContactSize]byte)(out.Next(discContactSize)), now.keys[store.DiscFamily][i].bits, &now.discImpulses[i])
				count++
			}
		}
	}
	out.EndCount(place, count)
	place, count = out.BeginCount(), 0
	for _, spans := range now.spans {
		for i := spans[store.ManifoldFamily].first; i < spans[store.ManifoldFamily].end; i++ {
			if now.keepsManifold(i) {
				saveManifold((*[manifoldContactSize]byte)(out.Next(manifoldContactSize)), now.keys[store.ManifoldFamily][i].bits, &now.manifoldImpulses[i])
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

func (s *staging) takeKey(from []byte, faults *uint64) keyBits {
	bits := keyBits(binary.LittleEndian.Uint64(from))
	a, b := bits.shapeA(), bits.shapeB()
	sound := s.store.KnowsShape(a) && s.store.KnowsShape(b) && s.store.Shapes[a].Body != s.store.Shapes[b].Body
	*faults |= uint64(bits&^savedBits) | uint64(uint8(bits>>lapShift)&15&^s.store.LapBits()) | uint64(num.OneIf(!sound))
	s.contacts.loaded = append(s.contacts.loaded, contactKey{bits: bits})
	return bits
}

// hasTwinKeys reports whether a contact is listed twice, which would leave its heir to chance.
func (s *staging) hasTwinKeys() bool {
	x := &s.contacts.index[0]
	x.reserve(cap(s.contacts.loaded))
	x.reset(len(s.contacts.loaded))
	for i, key := range s.contacts.loaded {
		if x.find(s.contacts.loaded, key.bits&identity) != noContact {
			return true
		}
		head := x.head(key.bits)
		x.next[i], *head = *head, int32(i+1)
	}
	return false
}

func (s *staging) takeManifold(from *[manifoldContactSize]byte, i *record.ManifoldImpulse, faults *uint64) keyBits {
	i.Normal1, i.Normal2 = takePair(from[8:], faults)
	i.Tangent, i.Rolling = takePair(from[16:], faults)
	i.TotalNormal, i.TotalTangent = takePair(from[24:], faults)
	return s.takeKey(from[:], faults)
}

// loadContacts fills a book that is all annex.
func (s *staging) loadContacts(in wire.Reader) error {
	now, faults := &s.contacts.now, uint64(0)
	discCount := in.Count(discContactSize)
	data := in.Next(discCount * discContactSize)
	manifoldCount := in.Count(manifoldContactSize)
	now.resize(discCount, manifoldCount)
	p := &s.contacts.parked
	p.records, p.free, p.firsts = p.records[:0], p.free[:0], p.firsts[:0]
	s.contacts.loaded = buffer.Sized(s.contacts.loaded, discCount+manifoldCount)[:0]
	now.spans, now.linked = append(now.spans[:0], [store.FamilyCount]span{{0, int32(discCount)}, {0, int32(manifoldCount)}}), 0
	for i := range discCount {
		from, impulse := (*[discContactSize]byte)(data[i*discContactSize:]), &now.discImpulses[i]
		now.keys[store.DiscFamily][i] = contactKey{bits: s.takeKey(from[:], &faults)}
		impulse.Normal, impulse.Tangent = takePair(from[8:], &faults)
		impulse.TotalNormal, impulse.TotalTangent = takePair(from[16:], &faults)
	}
	data = in.Next(manifoldCount * manifoldContactSize)
	for i := range manifoldCount {
		from := (*[manifoldContactSize]byte)(data[i*manifoldContactSize:])
		now.keys[store.ManifoldFamily][i] = contactKey{bits: s.takeManifold(from, &now.manifoldImpulses[i], &faults)}
		now.faces[i].Count, now.faces[i].Swapped, now.faces[i].Reusable = 0, false, false
	}
	in.Require(faults == 0, "a contact is impossible")
	return in.Close()
}

// A face that is being reused is a function of the pose at which it was computed, so only that is
// saved, and the next step computes it again.

const (
	faceCountBits = 3
	faceSwapped   = 4
	faceReusable  = 8 // its pose follows
)

func saveFaceHead(out *wire.Writer, features [2]narrowphase.Feature, count uint8, swapped, reusable bool) {
	head := (*[faceHeadSize]byte)(out.Next(faceHeadSize))
	binary.LittleEndian.PutUint32(head[0:], uint32(features[0])*uint32(num.OneIf(count > 0)))
	binary.LittleEndian.PutUint32(head[4:], uint32(features[1])*uint32(num.OneIf(count > 1)))
	head[8] = count | uint8(faceSwapped*num.OneIf(swapped)|faceReusable*num.OneIf(reusable))
}

// loadFaceHead reads the head of the face for a key that has been checked.
func (s *staging) loadFaceHead(in *wire.Reader, key keyBits) (features [2]narrowphase.Feature, count uint8, swapped, reusable bool) {
	head := (*[faceHeadSize]byte)(in.Next(faceHeadSize))
	features[0], features[1] = narrowphase.Feature(binary.LittleEndian.Uint32(head[0:])), narrowphase.Feature(binary.LittleEndian.Uint32(head[4:]))
	count, swapped, reusable = head[8]&faceCountBits, head[8]&faceSwapped != 0, head[8]&faceReusable != 0
	if swapped {
		key = key.reversed()
	}
	// A removed shape may have had any number of corners.
	a, b := uint32(cmp.Or(s.store.Shapes[key.shapeA()].Outline.Count, tuning.MaxCorners)), uint32(cmp.Or(s.store.Shapes[key.shapeB()].Outline.Count, tuning.MaxCorners))
	highA, highB := uint32(max(features[0], features[1]))>>16, uint32(max(uint16(features[0]), uint16(features[1])))
	fits := highA < a && highB < b && (min(a, b) > 1 || !reusable)
	if !fits || count > 2 || head[8] >= 2*faceReusable {
		in.Fail("a manifold is impossible")
	}
	return features, count, swapped, reusable
}

func (w *World) saveFaces(out *wire.Writer) {
	now := &w.contacts.now
	for _, spans := range now.spans {
		for i := spans[store.ManifoldFamily].first; i < spans[store.ManifoldFamily].end; i++ {
			if !now.keepsManifold(i) {
				continue
			}
			f := &now.faces[i]
			if saveFaceHead(out, featuresOf(f), uint8(f.Count), f.Swapped, f.Reusable); f.Reusable {
				pose := (*[facePoseSize]byte)(out.Next(facePoseSize))
				binary.LittleEndian.PutUint64(pose[0:], math.Float64bits(f.X))
				binary.LittleEndian.PutUint64(pose[8:], math.Float64bits(f.Y))
				binary.LittleEndian.PutUint64(pose[16:], math.Float64bits(f.Cos))
				binary.LittleEndian.PutUint64(pose[24:], math.Float64bits(f.Sin))
			}
		}
	}
	for at := range w.contacts.parked.all {
		p := &w.contacts.parked.records[at]
		saveFaceHead(out, p.features, p.points, p.swapped, false)
	}
}

// loadFaces need not compare a pose with the bodies' true one: the step uses it only if they are near.
func (s *staging) loadFaces(in *wire.Reader) {
	for i, key := range s.contacts.now.keys[store.ManifoldFamily] {
		f := &s.contacts.now.faces[i]
		features, count, swapped, reusable := s.loadFaceHead(in, key.bits)
		if *f = faceWith(features, count, swapped); reusable {
			pose := (*[facePoseSize]byte)(in.Next(facePoseSize))
			number := func(at int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(pose[at:])) }
			f.X, f.Y, f.Cos, f.Sin, f.Reusable, f.Restored = number(0), number(8), number(16), number(24), true, true
			in.Require(math.Abs(f.X)+math.Abs(f.Y) <= 4*tuning.MaxStateSize && math.Abs(V(f.Cos, f.Sin).LenSq()-1) < 1e-5, "a manifold's pose is impossible")
		}
	}
	for at := range s.contacts.parked.all {
		p := &s.contacts.parked.records[at]
		var reusable bool
		p.features, p.points, p.swapped, reusable = s.loadFaceHead(in, p.bits)
		in.Require(!reusable, "a sleeping manifold has a pose")
	}
}

func (w *World) saveSleep(out *wire.Writer) {
	s := &w.sleepers
	out.Section("SLEP")
	out.Len(len(s.woken))
	for _, index := range s.woken {
		out.U32(uint32(index))
	}
	for index := 0; index < len(w.store.Bodies) && s.count > 0; index++ {
		if w.store.Bodies[index].Flags&store.Asleep == 0 {
			continue
		}
		out.U32(uint32(s.links[index].next))
		w.saveParked(out, record.BodyIndex(index))
	}
}

func (s *staging) loadSleep(in wire.Reader) error {
	state := &s.sleepers
	state.count, state.woken, state.links = 0, state.woken[:0], state.links[:0]
	for range in.Count(4) {
		state.woken = append(state.woken, s.store.ReadBody(&in))
	}
	s.sleepers.marks = buffer.Sized(s.sleepers.marks, len(s.store.Bodies)) // those that follow another in its island
	clear(s.sleepers.marks)
	for index := range s.store.Bodies {
		if s.store.Bodies[index].Flags&store.Asleep == 0 || !in.OK() {
			continue
		}
		state.count++
		state.links = buffer.Extended(state.links, len(s.store.Bodies))
		link := &state.links[index]
		*link = sleeper{next: record.BodyIndex(in.Index(len(s.store.Bodies)))}
		in.Require(s.store.Bodies[link.next].Flags&store.Asleep != 0, "an island holds a body that is not asleep")
		in.Require(!s.sleepers.marks[link.next], "an island is not a ring")
		s.sleepers.marks[link.next] = true
		s.loadParked(&in, record.BodyIndex(index))
	}
	in.Require(!in.OK() || !s.hasTwinKeys(), "a contact, here or in section CONT, is listed twice")
	return in.Close()
}

// saveParked writes a sleeping body's contacts.
func (w *World) saveParked(out *wire.Writer, body record.BodyIndex) {
	place, count := out.BeginCount(), 0
	for at := range w.contacts.parked.of(body) {
		p := &w.contacts.parked.records[at]
		saveManifold((*[manifoldContactSize]byte)(out.Next(manifoldContactSize)), p.bits, &p.impulse)
		out.Bool(p.family == store.DiscFamily)
		count++
	}
	out.EndCount(place, count)
}

// loadParked reads what saveParked wrote. It follows loadContacts.
func (s *staging) loadParked(in *wire.Reader, body record.BodyIndex) {
	lists, faults := &s.contacts.parked, uint64(0)
	for i := range in.Count(manifoldContactSize + 1) {
		p, at := parkedContact{next: noParked}, parkedIndex(len(lists.records))
		p.bits = s.takeManifold((*[manifoldContactSize]byte)(in.Next(manifoldContactSize)), &p.impulse, &faults)
		if !in.Require(faults == 0, "a contact is impossible") {
			return
		}
		in.Require(s.store.Shapes[p.bits.shapeA()].Body == body || s.store.Shapes[p.bits.shapeB()].Body == body, "a body holds the contact of others")
		if p.family = store.Family(num.OneIf(!in.Bool())); i == 0 {
			*lists.firstOf(body) = at
		} else {
			lists.records[at-1].next = at
		}
		lists.records = append(lists.records, p)
	}
}

// adoptContacts exchanges records with a table that has loaded a snapshot.
func (w *World) adoptContacts(loaded *World) {
	buffer.Swap(&w.contacts.now, &loaded.contacts.now)
	buffer.Swap(&w.contacts.parked, &loaded.contacts.parked)
	w.contacts.touching.awake.Invalidate()
	w.contacts.touching.parked.Invalidate()
}
