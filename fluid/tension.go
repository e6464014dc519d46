package fluid

import (
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// In two dimensions a liquid's surface is a string under a constant tension. It runs through the outermost particles, and each
// chord pulls its ends together. So momentum and angular momentum are kept, and nothing acts within the liquid but Laplace's pressure.
//
// A chord's energy is its length, and more if it is long. The string passes over a dent wherever that takes less energy, so the energy
// does not jump as a particle joins or leaves it. If it did, a current of particles in and out of the surface would live on that for
// ever. And crowded particles leave freely. If the string held them in line, they would form a crust and bear its tension.

// chord is a piece of the string. Its lengths and energies are in spacings.
type chord struct {
	surfaceEdge            // whose offset is 0 once another chord has bridged it
	previous, next int32   // or noChord, where rounding has left the string open
	share          float64 // of the tension that it has, or -1 until that is known
}

const noChord = -1

func chordEnergy(offset Vec) float64 {
	length := offset.Len()
	excess := max(0, length-longChord)
	return length + float64(chordStiffness/2*excess*excess)
}

// chordPull is the gradient of chordEnergy.
func chordPull(offset Vec) Vec {
	return offset.Unit().Scale(1 + float64(chordStiffness*max(0, offset.Len()-longChord)))
}

// pullSurface adds the string's forces to a run's accelerations.
func (f *Fluid) pullSurface() {
	f.linkChords()
	for k := range f.chords {
		bridgeDents(f.chords, int32(k))
	}
	c := &f.columns
	for k := range f.chords {
		s := &f.chords[k]
		if s.share < 0 {
			shareTension(f.chords, int32(k))
		}
		pull := chordPull(s.offset).Scale(s.share * f.clock.traits[f.kinds[s.from]].tension * c.InvDensity[s.from] / (f.spacing * f.spacing))
		c.AX[s.from], c.AY[s.from] = c.AX[s.from]+pull.X, c.AY[s.from]+pull.Y
		c.AX[s.to], c.AY[s.to] = c.AX[s.to]-pull.X, c.AY[s.to]-pull.Y
	}
}

// linkChords makes a chord of each edge of the surface, in the order of their first particles.
func (f *Fluid) linkChords() {
	chords := f.chords[:0]
	for i := range f.chunks {
		for _, e := range f.chunks[i].edges {
			e.offset = e.offset.Scale(reach / record.LinkReach)
			chords = append(chords, chord{surfaceEdge: e, previous: noChord, next: noChord, share: -1})
		}
	}
	for k := range chords {
		if next := nextAroundVoid(chords, &chords[k]); next != noChord && chords[next].previous == noChord {
			chords[k].next, chords[next].previous = next, int32(k)
		}
	}
	f.chords = withHeadroom(chords, cap(f.chords))
}

// nextAroundVoid returns the chord that follows one. Where voids meet at a particle, that is the one that turns furthest left.
func nextAroundVoid(chords []chord, c *chord) int32 {
	next, leftmost := int32(noChord), -3.0
	k, _ := slices.BinarySearchFunc(chords, c.to, func(c chord, from int32) int { return int(c.from - from) })
	for ; k < len(chords) && chords[k].from == c.to; k++ {
		turn := 1 - c.offset.Unit().Dot(chords[k].offset.Unit())
		if chords[k].to == c.from || c.offset.Cross(chords[k].offset) < 0 {
			turn = -turn
		}
		if turn > leftmost {
			next, leftmost = int32(k), turn
		}
	}
	return next
}

// bridgeDents joins a chord with those on either side for as long as that saves energy.
func bridgeDents(chords []chord, k int32) {
	for {
		if !isDent(chords, k) {
			if k = chords[k].previous; k == noChord || !isDent(chords, k) {
				return
			}
		}
		c := &chords[k]
		bridged := &chords[c.next]
		c.to, c.offset, c.next = bridged.to, c.offset.Add(bridged.offset), bridged.next
		bridged.offset, bridged.previous, bridged.next = Vec{}, noChord, noChord
		if c.next != noChord {
			chords[c.next].previous = k
		}
	}
}

// isDent reports whether the surface bends inward after a chord, so that one in place of it and the next would have less energy.
func isDent(chords []chord, k int32) bool {
	if chords[k].next == noChord {
		return false
	}
	next := &chords[chords[k].next]
	if next.to == chords[k].from || next.next != noChord && chords[next.next].to == chords[k].from { // a loop keeps three
		return false
	}
	first, second := chords[k].offset, next.offset
	return first.Cross(second) > 0 && chordEnergy(first.Add(second)) < chordEnergy(first)+chordEnergy(second)
}

// shareTension follows the string from a chord. All of it has the whole tension, unless it goes round a small hole. Such a hole comes
// and goes, so its string must have faded by then. The share depends only on the loop's energy, so the forces still have a potential.
func shareTension(chords []chord, first int32) {
	var at Vec
	area, energy, k := 0.0, 0.0, first
	for ; k != noChord && chords[k].share < 0; k = chords[k].next {
		offset := chords[k].offset
		area, energy, at, chords[k].share = area+at.Cross(offset), energy+chordEnergy(offset), at.Add(offset), 1
	}
	if k != first || area <= 0 {
		return
	}
	for share := max(energy/leastHole-1, 0); share < 1 && chords[k].share == 1; k = chords[k].next {
		chords[k].share = share
	}
}
