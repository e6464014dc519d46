package broadphase

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

const (
	// A fat box's margin, as parts of the given box's shorter and longer sides.
	shortMargin = 0.05
	longMargin  = 0.01

	// A fat box is refitted when its girth is this many times the given box's.
	slackGirth = 1.4

	// A box that moves this part of its girth in a step would soon escape from a margin.
	fastTravel = 0.01

	motionSamples = 16
)

// Check compares a chunk's boxes, just filled in, with the fat boxes that its pairs were found for.
// Different chunks may be checked at once.
func (f *Finder) Check(chunk int) {
	c := &f.chunks[chunk]
	given, fat := f.given[c.first:c.end], f.fat[c.first:c.end]
	switch {
	case f.fresh:
		f.tighten(c)
	case f.crowded.Load() || c.restless && mostlyFast(given, fat):
		if !c.tight || !slices.Equal(given, fat) {
			f.tighten(c)
		}
	default:
		c.refit(given, fat)
	}
	c.restless = 2*c.escapes > len(given)
}

// tighten drops a chunk's margins, which in a gas would only make more pairs.
func (f *Finder) tighten(c *chunk) {
	fat := f.fat[c.first:c.end]
	copy(fat, f.given[c.first:c.end])
	c.survey, c.surveyed, c.tight, c.escapes = surveyOf(fat), true, true, len(fat)
}

func (f *Finder) tightenChunk(chunk, _ int) {
	if c := &f.chunks[chunk]; !c.tight {
		f.tighten(c)
	}
}

func (f *Finder) surveyChunk(chunk, _ int) {
	if c := &f.chunks[chunk]; !c.surveyed {
		c.survey, c.surveyed = surveyOf(f.fat[c.first:c.end]), true
	}
}

func girth(box *geom.AABB) float64 { return (box.Max.X - box.Min.X) + (box.Max.Y - box.Min.Y) }

// mostlyFast judges by a sample whether margins would be wasted.
func mostlyFast(given, fat []geom.AABB) bool {
	count, fast := min(len(given), motionSamples), 0
	for i := range count {
		at := i * len(given) / count
		travel := given[at].Center().Sub(fat[at].Center())
		fast += bit(math.Abs(travel.X)+math.Abs(travel.Y) > fastTravel*girth(&given[at]))
	}
	return 2*fast > count
}

// refit gives a new fat box to each proxy that has left its own or has shrunk inside it.
func (c *chunk) refit(given, fat []geom.AABB) {
	fat = fat[:len(given)]
	c.tight = false
	for i := range given {
		box, kept := &given[i], &fat[i]
		if kept.Min.X <= box.Min.X && box.Max.X <= kept.Max.X && kept.Min.Y <= box.Min.Y && box.Max.Y <= kept.Max.Y &&
			girth(kept) <= slackGirth*girth(box) {
			continue
		}
		size := box.Size()
		*kept = *box
		if margin := float64(shortMargin*min(size.X, size.Y)) + float64(longMargin*max(size.X, size.Y)); margin < largestCell {
			*kept = box.Grow(margin)
		}
		c.moved = append(c.moved, record.Proxy(c.first+i))
	}
	c.escapes = len(c.moved)
	c.surveyed = c.surveyed && c.escapes == 0
}
