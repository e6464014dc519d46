package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
)

// Filter says which shapes meet. Two shapes collide unless either ignores all the layers of the other,
// or their Group decides. The zero Filter meets everything.
//
// A query is filtered as a shape would be, except that no shape can ignore a query without Layers.
type Filter struct {
	Layers uint64 // a bit for each layer that the shape is on; 0 means the first, bit 0
	Ignore uint64 // the layers that it passes through; ^mask leaves only those of mask

	// Shapes with the same Group always collide if it is positive, and never if it is negative,
	// whatever their layers. 0 is no group.
	Group int32

	// The rest is for queries and explosions. On a shape or a sink it is an error.

	// Only, unless zero, ignores all layers but these.
	Only uint64

	// Except is a body to leave out, such as the shooter. A stale handle leaves out nothing.
	Except Body

	// StartInside makes a cast hit a shape that it starts in or on. The hit has Fraction 0, and its Normal is
	// the shortest way out. Queries that are not casts find such shapes anyway.
	StartInside bool
}

// inner returns the layers and the group, with Only as part of Ignore.
func (f *Filter) inner() *store.Filter {
	inner := store.Filter{Layers: f.Layers, Ignore: f.Ignore, Group: f.Group}
	if f.Only != 0 {
		inner.Ignore |= ^f.Only
	}
	return &inner
}

func outerFilter(f store.Filter) Filter {
	return Filter{Layers: f.Layers, Ignore: f.Ignore, Group: f.Group}
}

// queryOptions returns a filter as the index takes it.
func (w *World) queryOptions(f *Filter) query.Options {
	return query.Options{Filter: *f.inner(), Except: f.Except.index(), HasExcept: w.Alive(f.Except), StartInside: f.StartInside}
}

// checkLasting refuses what only a query can use, in the filter of a shape or a sink.
func (f *Filter) checkLasting(k *check.Values) {
	switch {
	case f.Only != 0:
		k.Fail("Filter.Only", fmt.Sprintf("%#x", f.Only), "0 outside a query: give Ignore the other layers")
	case f.Except != Body{}:
		k.Fail("Filter.Except", f.Except.String(), "none outside a query: use a Group")
	case f.StartInside:
		k.Fail("Filter.StartInside", "true", "false outside a query")
	}
}
