package store

import "cmp"

// Filter is physics.Filter, which documents it.
type Filter struct {
	Layers, Ignore uint64
	Group          int32
}

// Meets reports whether two shapes with these filters can touch.
func (f *Filter) Meets(other *Filter) bool {
	if f.Group != 0 && f.Group == other.Group {
		return f.Group > 0
	}
	return cmp.Or(f.Layers, 1)&^other.Ignore != 0 && cmp.Or(other.Layers, 1)&^f.Ignore != 0
}

// Finds is Meets for a query.
func (f *Filter) Finds(shape *Filter) bool {
	if f.Layers == 0 && (f.Group == 0 || f.Group != shape.Group) {
		return cmp.Or(shape.Layers, 1)&^f.Ignore != 0
	}
	return f.Meets(shape)
}
