package solver

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

const (
	// shockMasses is how many times heavier than a body in the middle one on either side must be, for the soft rows to fail.
	shockMasses = 2.5
	// mostBackers bounds the contacts that one shock is passed through. The bodies beyond them count as free.
	mostBackers = 24
	// leastPush is the least cosine between a push on a body and the normal of a contact that passes it on.
	leastPush = 0.2
)

// shockSearch is one worker's memory for finding the shocks of a bundle.
type shockSearch struct {
	touches []touch
	heads   []int32 // by row: its first end in touches, as 2*index + side + 1; zero between uses
	pushes  []push
}

// touch is a contact of the bundle.
type touch struct {
	contactID
	next         [2]int32 // the next end on each of its bodies
	seen         int32    // the last search that met it, plus 1
	fast, chosen bool
}

// push is a body that a shock has reached.
type push struct {
	body      record.End
	direction geom.Vec
	behind    float64 // the inverse mass of what pushes it
	through   int32   // the touch
}

// findShocks lists the contacts of a bundle that close fast in this step and need passing on, with their backers.
func (s *Solver) findShocks(v visit) {
	if !mayHaveShocks(v) {
		return
	}
	k := &v.scratch.shocks
	k.moment, k.touches = moment{env: v.env}, k.touches[:0]
	for _, r := range v.runs[:v.runCount] {
		for i := 0; i < len(r.lanes) && r.kind >= record.DiscContact; i++ {
			for batch, lane := &r.lanes[i], int32(0); lane < batch.Count; lane++ {
				k.consider(contactID{record.End(batch.A[lane]), record.End(batch.B[lane]), batch.Index[lane], r.kind})
			}
		}
	}
	k.choose(s.chunks.Rows)
}

func (k *shocks) consider(id contactID) {
	k.touches = buffer.Extended(k.touches, len(k.touches)+1)
	k.touches[len(k.touches)-1] = touch{contactID: id, fast: id.closesFast(&k.moment)}
}

// choose lists those of the considered contacts that take part in a shock.
func (k *shocks) choose(rows int) {
	if !slices.ContainsFunc(k.touches, func(t touch) bool { return t.fast }) {
		return
	}
	k.link(rows)
	for i := range k.touches {
		if k.touches[i].fast && k.trace(&k.moment, int32(i)) {
			for _, p := range k.pushes {
				k.touches[p.through].chosen = true
			}
		}
	}
	for i := range k.touches {
		t := &k.touches[i]
		for _, end := range [2]record.End{t.a, t.b} {
			if uint(end) < uint(rows) {
				k.heads[end] = 0
			}
		}
		if t.chosen {
			k.add(t.contactID, t.fast)
		}
	}
}

// levelShockRoom gives every worker the room that one has needed, since any may get that bundle next.
func (s *Solver) levelShockRoom() {
	most := 0
	for i := range s.scratch {
		most = max(most, cap(s.scratch[i].shocks.touches))
	}
	for i := range s.scratch {
		f := &s.scratch[i].shocks
		f.touches = buffer.Exact(f.touches, most)
	}
}

// mayHaveShocks reports whether a bundle has unlike masses, or bounces under gravity.
func mayHaveShocks(v visit) bool {
	for _, r := range v.runs[:v.runCount] {
		if v.env.Gravity > 0 && (r.kind == record.BouncyDiscContact || r.kind >= record.BouncyManifoldContact) {
			return true
		}
	}
	least, most := math.Inf(1), 0.0
	for _, slot := range v.members() {
		inverse := v.env.Motions[slot].InvMass
		if inverse < least {
			least = inverse
		}
		if inverse > most {
			most = inverse
		}
	}
	return most > shockMasses*least
}

func (f *shockSearch) link(rows int) {
	f.heads = buffer.Extended(f.heads, rows)
	for i := range f.touches {
		t := &f.touches[i]
		for side, end := range [2]record.End{t.a, t.b} {
			if uint(end) < uint(rows) {
				t.next[side], f.heads[end] = f.heads[end], int32(2*i+side+1)
			}
		}
	}
}

// trace follows the push of a fast contact both ways, through the contacts that back its bodies. It reports whether
// the soft rows would fail: if a body is between a much heavier one and something else, or a bounce lands on one that is borne.
func (f *shockSearch) trace(at *moment, from int32) (needed bool) {
	first := &f.touches[from]
	now := first.measure(at)
	first.seen = from + 1
	f.pushes = append(buffer.Sized(f.pushes, 2+mostBackers)[:0],
		push{first.a, now.normal.Neg(), at.motion(first.b).InvMass, from}, push{first.b, now.normal, at.motion(first.a).InvMass, from})
	for i := 0; i < len(f.pushes); i++ { //nolint:intrange // The list grows.
		p := f.pushes[i]
		if uint(p.body) >= uint(len(f.heads)) {
			continue
		}
		for end := f.heads[p.body]; end != 0 && len(f.pushes) < 2+mostBackers; {
			index, side := (end-1)/2, (end-1)%2
			t := &f.touches[index]
			if end = t.next[side]; t.seen == from+1 {
				continue
			}
			backer, other := t.measure(at), t.b
			if side == 1 {
				backer.normal, other = backer.normal.Neg(), t.a
			}
			// A bouncy contact with no load passes a bounce on in its turn, as in Newton's cradle.
			loaded := t.isLoaded(at.env)
			if backer.normal.Dot(p.direction) < leastPush || min(backer.gaps[0], backer.gaps[1]) > tuning.ContactMargin*backer.scale ||
				backer.restitution > 0 && !loaded {
				continue
			}
			own := at.motion(p.body).InvMass
			outweighs := func(inverse float64) bool { return inverse > 0 && own > shockMasses*inverse }
			needed = needed || outweighs(p.behind) || outweighs(at.motion(other).InvMass) || loaded && now.restitution > 0
			t.seen, f.pushes = from+1, append(f.pushes, push{other, backer.normal, own, index})
		}
	}
	return needed
}
