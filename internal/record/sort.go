package record

// Sort is a sort of the awake rows that takes several steps. With the rows' order, it is all that the
// rest of the sort depends on. Any values are safe.
type Sort struct {
	OriginX, OriginY float64 // of the curve
	Cell             float64 // the curve's finest step: about the size of a body
	Done             uint32  // rows that are in place
	Pieces           uint32  // left to do; 0 when no sort is under way
}
