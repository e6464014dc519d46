package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

const (
	// shockMassRatio is how many times heavier than a supported body its neighbour must be for the soft rows to fail.
	shockMassRatio = 2.5
	// maxSupports bounds the contacts that one shock propagates through. The bodies beyond them count as free.
	maxSupports = 24
	// minPushCosine is the least cosine between a push on a body and the normal of a contact that supports it.
	minPushCosine = 0.2
)

// shockSearch is the contact graph in which shocks are traced.
type shockSearch struct {
	locks      *articulation.Set // a locked axis supports a body as a contact does
	candidates []candidate
	heads      []int32 // by row: its first end in candidates, as 2*index + side + 1; zero between uses
	pushes     []push  // the queue of the present search
}

// candidate is a contact that may take part in a shock.
type candidate struct {
	contactID
	next   [2]int32 // the next end on each of its bodies
	seen   int32    // the candidate whose search last met it, plus 1
	chosen bool     // it takes part
}

// push is a body that a shock has reached.
type push struct {
	body      record.End
	direction geom.Vec
	behind    float64 // the inverse mass of what pushes it
	through   int32   // the candidate by which it was reached
}

// findShocks lists the shocks that a bundle will have in this step, with their supports.
func (s *Solver) findShocks(v visit) {
	if !mayHaveShocks(v) {
		return
	}
	k := &v.scratch.shocks
	k.instant, k.candidates = instant{env: v.env}, k.candidates[:0]
	for _, r := range v.runs[:v.runCount] {
		for i := 0; i < len(r.lanes) && r.kind >= record.DiscContact; i++ {
			for batch, lane := &r.lanes[i], int32(0); lane < batch.Count; lane++ {
				k.consider(record.End(batch.A[lane]), record.End(batch.B[lane]), batch.Index[lane], r.kind)
			}
		}
	}
	k.choose(s.chunks.Rows, &s.articulations.Set)
}

func (k *shocks) consider(a, b record.End, index int32, kind record.Kind) {
	k.candidates = buffer.Extended(k.candidates, len(k.candidates)+1)
	c := &k.candidates[len(k.candidates)-1]
	c.a, c.b, c.index, c.kind, c.seen, c.chosen = a, b, index, kind, 0, false
}

// choose lists those of the considered contacts that take part in a shock.
func (k *shocks) choose(rows int, locks *articulation.Set) {
	k.locks = locks
	k.link(rows)
	for i := range k.candidates {
		if c := &k.candidates[i]; (!k.between || c.isHeavy(k.env)) && k.mayBeSupported(c) && c.closesFast(&k.instant) && k.trace(&k.instant, int32(i)) {
			for _, p := range k.pushes {
				k.candidates[p.through].chosen = true
			}
		}
	}
	for i := range k.candidates {
		c := &k.candidates[i]
		for _, end := range [2]record.End{c.a, c.b} {
			if uint(end) < uint(rows) {
				k.heads[end] = 0
			}
		}
		if c.chosen {
			k.add(c.contactID, c.closesFast(&k.instant))
		}
	}
}

// mayBeSupported reports whether either of a contact's bodies has another, or a lock.
func (f *shockSearch) mayBeSupported(c *candidate) bool {
	shared := func(end record.End) bool {
		if uint(end) >= uint(len(f.heads)) || f.heads[end] == 0 {
			return false
		}
		first := f.heads[end] - 1
		return f.candidates[first/2].next[first%2] != 0
	}
	return shared(c.a) || shared(c.b) || f.locks.LocksOf(c.a)|f.locks.LocksOf(c.b) != 0
}

// reserveShockSearch gives every worker the memory that any has needed, since any may get that bundle next.
func (s *Solver) reserveShockSearch() {
	most, rows := 0, 0
	for i := range s.scratch {
		most, rows = max(most, cap(s.scratch[i].shocks.candidates)), max(rows, len(s.scratch[i].shocks.heads))
	}
	for i := range s.scratch {
		f := &s.scratch[i].shocks
		f.candidates, f.heads = buffer.Exact(f.candidates, most), buffer.Extended(f.heads, rows)
		f.pushes = buffer.Sized(f.pushes, 2+maxSupports)
	}
}

// mayHaveShocks reports whether a bundle has unlike masses, or bounces under a load.
func mayHaveShocks(v visit) bool {
	for _, r := range v.runs[:v.runCount] {
		if v.env.Load > 0 && (r.kind == record.BouncyDiscContact || r.kind >= record.BouncyManifoldContact) {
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
	return most > shockMassRatio*least
}

// link builds each body's list of candidates.
func (f *shockSearch) link(rows int) {
	f.heads = buffer.Extended(f.heads, rows)
	for i := range f.candidates {
		c := &f.candidates[i]
		for side, end := range [2]record.End{c.a, c.b} {
			if uint(end) < uint(rows) {
				c.next[side], f.heads[end] = f.heads[end], int32(2*i+side+1)
			}
		}
	}
}

// trace follows the push of a fast contact both ways, breadth first, through the contacts that support its bodies.
// It reports whether the soft rows would fail: if a body is between a much heavier one and something else, or a
// bounce lands on a body whose support is loaded.
func (f *shockSearch) trace(at *instant, from int32) (needed bool) {
	first := &f.candidates[from]
	now := first.measure(at)
	first.seen = from + 1
	f.pushes = append(buffer.Sized(f.pushes, 2+maxSupports)[:0],
		push{first.a, now.normal.Neg(), at.motion(first.b).InvMass, from}, push{first.b, now.normal, at.motion(first.a).InvMass, from})
	for i := 0; i < len(f.pushes); i++ { // the list grows
		p := f.pushes[i]
		if uint(p.body) >= uint(len(f.heads)) {
			continue
		}
		if locks := f.locks.LocksOf(p.body); locks != 0 && p.direction.Sub(locks.Free(p.direction)).Len() >= minPushCosine {
			needed = needed || p.behind > 0 && at.motion(p.body).InvMass > shockMassRatio*p.behind
		}
		for end := f.heads[p.body]; end != 0 && len(f.pushes) < 2+maxSupports; {
			index, side := (end-1)/2, (end-1)%2
			c := &f.candidates[index]
			if end = c.next[side]; c.seen == from+1 {
				continue
			}
			support, other := c.measure(at), c.b
			if side == 1 {
				support.normal, other = support.normal.Neg(), c.a
			}
			// A bouncy contact with no load passes a bounce on in its turn, as in Newton's cradle.
			loaded := c.isLoaded(at.env)
			if support.normal.Dot(p.direction) < minPushCosine || min(support.gaps[0], support.gaps[1]) > tuning.ContactMargin*support.scale ||
				support.restitution > 0 && !loaded {
				continue
			}
			own := at.motion(p.body).InvMass
			outweighs := func(inverse float64) bool { return inverse > 0 && own > shockMassRatio*inverse }
			needed = needed || outweighs(p.behind) || outweighs(at.motion(other).InvMass) || loaded && now.restitution > 0
			c.seen, f.pushes = from+1, append(f.pushes, push{other, support.normal, own, index})
		}
	}
	return needed
}
