package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/lazy"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// touchIndex finds contacts by body. It is made when first needed, in two parts so that sleeping
// contacts are not listed again for every step.
type touchIndex struct{ awake, parked adjacency }

type adjacency struct {
	lazy.Guard
	heads   []int32 // by body: an entry + 1
	entries []adjacent
}

func (a *adjacency) reset(bodies int) {
	for _, e := range a.entries {
		a.heads[e.body] = 0
	}
	a.heads, a.entries = buffer.Extended(a.heads, max(bodies, len(a.heads))), a.entries[:0]
}

type adjacent struct {
	body   record.BodyIndex
	next   int32
	index  int32 // in the book, or among the parked
	family store.Family
}

func (t *Table) list(a *adjacency, bits keyBits, f store.Family, index int32) {
	for _, s := range [...]store.ShapeIndex{bits.shapeA(), bits.shapeB()} {
		body := t.store.Shapes[s].Body
		a.entries = append(a.entries, adjacent{body, a.heads[body], index, f})
		a.heads[body] = int32(len(a.entries))
	}
}

func (t *Table) listAwakeContacts() {
	now := &t.now
	t.touching.awake.reset(len(t.store.Bodies))
	for f, i := range now.records(len(now.spans)) {
		if bits := now.keys[f][i].bits; bits&parked == 0 && now.touching(f, i) {
			t.list(&t.touching.awake, bits, f, i)
		}
	}
}

func (t *Table) listParkedContacts() {
	t.touching.parked.reset(len(t.store.Bodies))
	for at := range t.parked.all {
		t.list(&t.touching.parked, t.parked.records[at].bits, 0, int32(at))
	}
}

// EachOf visits the contacts that a live body had in the last step, or has kept in its sleep.
func (t *Table) EachOf(body record.BodyIndex, yield func(Summary) bool) {
	index := &t.touching
	index.awake.Ensure(t.listAwakeContacts)
	index.parked.Ensure(t.listParkedContacts)
	for _, a := range [...]*adjacency{&index.awake, &index.parked} {
		if int(body) >= len(a.heads) {
			continue
		}
		for link := a.heads[body]; link != 0; {
			var summary Summary
			summary, link = t.gatherPair(a, link)
			if !yield(summary) {
				return
			}
		}
	}
}

// gatherPair sums the entries from link on that are of one pair of shapes, which has one for each
// periodic image that it touches. It returns the link after them.
func (t *Table) gatherPair(a *adjacency, link int32) (sum Summary, next int32) {
	for ; link != 0; link = a.entries[link-1].next {
		var one Summary
		if e := &a.entries[link-1]; a == &t.touching.parked {
			one = t.parked.records[e.index]
		} else {
			one = t.now.summary(e.family, e.index)
		}
		if sum.bits != 0 && sum.bits.shapePair() != one.bits.shapePair() {
			break
		}
		one.Impulse.TotalNormal += sum.Impulse.TotalNormal
		one.Impulse.TotalTangent += sum.Impulse.TotalTangent
		sum = one
	}
	return sum, link
}

// EachPoint visits the points at which awake bodies touched in the last step, with their normals. They come from the
// records, with no new collision test.
func (t *Table) EachPoint(add func(point, normal geom.Vec)) {
	now := &t.now
	for f, i := range now.records(now.linked) {
		bits := now.keys[f][i].bits
		a, b := &t.store.Shapes[bits.shapeA()], &t.store.Shapes[bits.shapeB()]
		if bits&parked != 0 || !now.touching(f, i) || !a.Exists() || !b.Exists() {
			continue
		}
		if f == discs {
			center := t.store.Center(t.store.Row(a.Body))
			normal := t.store.NearestImage(t.store.Center(t.store.Row(b.Body)).Sub(center)).Unit()
			add(center.AddScaled(normal, a.Radius), normal)
			continue
		}
		face := &now.locals[i]
		if face.Hidden || face.Restored {
			continue
		}
		if face.Swapped != (face.PlaneOnB != 0) {
			a, b = b, a
		}
		plane, points := t.store.Row(a.Body), t.store.Row(b.Body)
		normal, own := t.store.Rotation(plane).Apply(geom.V(face.NormalX, face.NormalY)), pointsOf(face)
		var gaps [2]float64 // but for a common constant
		for k, p := range own[:face.Count] {
			gaps[k] = t.store.Rotation(points).Apply(p).Dot(normal)
		}
		for k, p := range own[:face.Count] {
			if face.Count == 1 || gaps[k] < gaps[1-k]+min(t.store.ScaleFor(float64(a.Size)), t.store.ScaleFor(float64(b.Size))).Margin() {
				add(t.store.Center(points).Add(t.store.Rotation(points).Apply(p)).AddScaled(normal, -face.Radius), normal)
			}
		}
	}
}
