package store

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
	return max(f.Layers, 1)&^other.Ignore != 0 && max(other.Layers, 1)&^f.Ignore != 0
}

// Finds is Meets for a query.
func (f *Filter) Finds(shape *Filter) bool {
	if f.Layers == 0 && (f.Group == 0 || f.Group != shape.Group) {
		return max(shape.Layers, 1)&^f.Ignore != 0
	}
	return f.Meets(shape)
}
