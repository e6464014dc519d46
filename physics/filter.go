package physics

import (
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
}

func (f *Filter) inner() *store.Filter { return (*store.Filter)(f) }
