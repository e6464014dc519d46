package broadphase

// AppendCellSizes appends the side of a cell in each bounded level, finest first, as of the last full
// search. Cells have a corner at the origin. It is engine-facing.
func (f *Finder) AppendCellSizes(sizes []float64) []float64 {
	for i := range f.table.levels {
		if scale := f.table.levels[i].Scale; scale > 0 {
			sizes = append(sizes, cellUnits/scale)
		}
	}
	return sizes
}
