package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

const (
	// A fat box's margin, as parts of the exact box's shorter and longer sides.
	shortMargin = 0.05
	longMargin  = 0.01

	// A fat box is refitted when its half perimeter is this many times the exact box's.
	refitSlack = 1.4

	// Boxes that move this part of their half perimeter in a step escape from margins too often for mending.
	fastTravel = 0.004

	// A chunk may lose its margins once one in so many of its boxes escapes for so many steps running.
	busyShare         = 5
	busyStepsToGiveUp = 3

	// About this many of a chunk's boxes are sampled to judge its speed.
	motionSamples = 16
)

// Check compares a chunk's boxes, just filled in, with the fat boxes that its pairs were found for.
// Different chunks may be checked at once.
func (f *Finder) Check(chunk int) {
	c := &f.chunks[chunk]
	exact, kept := f.exact[c.first:c.end], f.kept[c.first:c.end]
	switch {
	case len(exact) == 0:
	case f.cache == nothingCached && f.mode == transient:
		f.makeTransient(c, exact, kept)
	case f.cache == nothingCached:
		f.tighten(c)
	case (c.busySteps >= busyStepsToGiveUp || c.busySteps > 0 && c.mode != padded) && mostlyFast(exact, kept):
		f.makeTransient(c, exact, kept)
	default:
		c.refit(f.table.kernels, exact, kept)
	}
	c.busySteps = min(c.busySteps+1, busyStepsToGiveUp) * num.OneIf(c.escapes*busyShare > len(exact))
}

// Recheck replaces Check in a second search of one step, for a chunk whose boxes have not been filled in again.
func (f *Finder) Recheck(chunk int) {
	if f.chunks[chunk].mode == transient {
		f.Check(chunk)
	}
}

// makeTransient treats a chunk as a gas, where margins would only make more pairs and even a copy of the
// boxes would be wasted.
func (f *Finder) makeTransient(c *chunk, exact, kept []geom.AABB) {
	for i := 0; i < len(exact); i += sampleStride(len(exact)) {
		kept[i] = exact[i]
	}
	c.survey, c.surveyed, c.mode, c.escapes = f.table.survey(exact), true, transient, len(exact)
	c.covered = c.covered.Union(c.survey.Bounds)
}

// tighten makes a chunk's fat boxes copies of the exact ones.
func (f *Finder) tighten(c *chunk) {
	kept := f.kept[c.first:c.end]
	copy(kept, f.exact[c.first:c.end])
	c.survey, c.surveyed, c.mode, c.escapes = f.table.survey(kept), true, tight, len(kept)
}

// keepChunk copies a transient chunk's exact boxes to its fat ones. Check puts that off, since it is needed only if
// some other chunk is not transient.
func (f *Finder) keepChunk(chunk, _ int) {
	if c := &f.chunks[chunk]; c.mode == transient {
		copy(f.kept[c.first:c.end], f.exact[c.first:c.end])
	}
}

func (f *Finder) surveyChunk(chunk, _ int) {
	if c := &f.chunks[chunk]; !c.surveyed {
		c.survey, c.surveyed = f.table.survey(f.fat[c.first:c.end]), true
	}
}

func sampleStride(count int) int { return max(count/motionSamples, 4) }

// mostlyFast judges by a sample whether margins would be wasted.
func mostlyFast(exact, kept []geom.AABB) bool {
	lead := 0
	for i := 0; i < len(exact); i += sampleStride(len(exact)) {
		travel := exact[i].Center().Sub(kept[i].Center())
		lead += 2*num.OneIf(math.Abs(travel.X)+math.Abs(travel.Y) > fastTravel*halfPerimeter(&exact[i])) - 1
	}
	return lead > 0
}

// refit gives a new fat box to each proxy that has left its own or has shrunk inside it.
func (c *chunk) refit(kernels kernel.Grid, exact, kept []geom.AABB) {
	if c.mode == transient {
		for i := range kept {
			kept[i] = nowhere()
		}
	}
	for i := 0; i < len(exact); i++ {
		if i += kernels.FirstMisfit(exact[i:], kept[i:], refitSlack); i == len(exact) {
			break
		}
		box := &exact[i]
		c.moved = append(c.moved, record.Proxy(c.first+i))
		if len(c.oldBoxes) < cap(c.oldBoxes) {
			c.oldBoxes = append(c.oldBoxes, kept[i])
		}
		if halfPerimeter(&kept[i]) > refitSlack*halfPerimeter(box) {
			c.stale = len(c.pairs)
		}
		size := box.Size()
		kept[i] = *box
		if margin := float64(shortMargin*min(size.X, size.Y)) + float64(longMargin*max(size.X, size.Y)); margin < largestCell {
			kept[i] = box.Grow(margin)
		}
		c.covered = c.covered.Union(kept[i])
	}
	c.mode, c.escapes = padded, len(c.moved)
	c.surveyed = c.surveyed && c.escapes == 0
}
