package record

// WithoutImage returns a number that orders pairs by their shapes alone.
func (p Pair) WithoutImage() uint64 { return uint64(p) >> pairShiftB }
