package query

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Options says what a query finds. The zero value finds everything. physics.Filter documents the fields.
type Options struct {
	Filter      store.Filter
	Except      record.BodyIndex // if HasExcept
	HasExcept   bool
	StartInside bool
}

// LeavesOut reports whether a body is the one that is not to be found.
func (o *Options) LeavesOut(body record.BodyIndex) bool { return o.HasExcept && o.Except == body }

// LeavesOutShape is LeavesOut for a shape's body. It reads the shape only if it must.
func (o *Options) LeavesOutShape(st *store.Store, s store.ShapeIndex) bool {
	return o.HasExcept && o.Except == st.Shapes[s].Body
}
