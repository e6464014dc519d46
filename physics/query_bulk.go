package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
)

// Ray is a line to cast, for [World.CastRays].
type Ray struct {
	From, To Vec
	Filter   Filter
}

// CastRays is [World.CastRay] for many rays at once, shared among the world's workers. It reuses hits, and returns it
// with an element for each ray. A ray that meets nothing has a zero Shape and a Fraction of 1.
//
// Like Step, it must not run at the same time as any other call on the world.
func (w *World) CastRays(rays []Ray, hits []CastHit) []CastHit {
	b := w.beginBulk(len(rays))
	b.rays, b.hits = rays, buffer.Sized(hits, len(rays))
	w.store.Workers.Run(len(b.tasks), b.jobs.cast)
	hits, b.rays, b.hits = b.hits, nil, nil
	return hits
}

// Area is a box to search, for [World.OverlappingEach].
type Area struct {
	Box    geom.AABB
	Filter Filter
}

// Overlaps holds the results of [World.OverlappingEach]. The zero value is ready to use, and keeps its memory.
type Overlaps struct {
	shapes []Shape
	ends   []int // by area
}

// Of returns the shapes in one of the areas, in the order of Index. The next search reuses the slice.
func (o *Overlaps) Of(area int) []Shape {
	first := 0
	if area > 0 {
		first = o.ends[area-1]
	}
	return o.shapes[first:o.ends[area]:o.ends[area]]
}

// OverlappingEach is [World.Overlapping] for many areas at once, shared among the world's workers. It replaces what
// found held.
//
// Like Step, it must not run at the same time as any other call on the world.
func (w *World) OverlappingEach(areas []Area, found *Overlaps) {
	b := w.beginBulk(len(areas))
	found.shapes, found.ends = found.shapes[:0], buffer.Sized(found.ends, len(areas))
	b.areas, b.ends = areas, found.ends
	w.store.Workers.Run(len(b.tasks), b.jobs.overlap)
	for task := range b.tasks {
		for i, end := bulkRange(task, len(areas)); i < end; i++ {
			found.ends[i] += len(found.shapes)
		}
		found.shapes = append(found.shapes, b.tasks[task].shapes...)
	}
	b.areas, b.ends = nil, nil
}

// bulkQuery is the arguments and scratch memory of a bulk query, for the workers.
type bulkQuery struct {
	rays  []Ray
	hits  []CastHit
	areas []Area
	ends  []int // counted from the start of each task's shapes
	tasks []findings
	jobs  struct{ cast, overlap pool.Job }
}

const queriesPerTask = 128

func bulkRange(task, count int) (first, end int) {
	return task * queriesPerTask, min((task+1)*queriesPerTask, count)
}

// beginBulk builds the index while the workers are still free for that.
func (w *World) beginBulk(count int) *bulkQuery {
	b := &w.bulk
	if b.jobs.cast == nil {
		b.jobs.cast, b.jobs.overlap = w.castTask, w.overlapTask
	}
	b.tasks = buffer.Extended(b.tasks, (count+queriesPerTask-1)/queriesPerTask)
	w.queries.Prepare(count)
	return b
}

func (w *World) castTask(task, _ int) {
	b := &w.bulk
	for i, end := bulkRange(task, len(b.rays)); i < end; i++ {
		var met bool
		if b.hits[i], met = w.CastRay(b.rays[i].From, b.rays[i].To, b.rays[i].Filter); !met {
			b.hits[i].Fraction = 1
		}
	}
}

func (w *World) overlapTask(task, _ int) {
	b := &w.bulk
	shapes, indices := b.tasks[task].shapes[:0], b.tasks[task].indices
	for i, end := bulkRange(task, len(b.areas)); i < end; i++ {
		indices = w.appendInArea(indices[:0], b.areas[i].Box, b.areas[i].Filter)
		shapes = w.appendSorted(shapes, indices)
		b.ends[i] = len(shapes)
	}
	b.tasks[task].shapes, b.tasks[task].indices = shapes, indices
}
