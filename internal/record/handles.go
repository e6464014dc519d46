package record

// HandleTable is the state of a soa.Handles.
type HandleTable struct {
	Generations []uint32 // by index; odd while alive
	Free        []uint32 // indices ready for reuse, the next one last
	Retired     []uint32 // indices of the dead, two stages from reuse
	Aged        []uint32 // one stage from reuse
	Alive       int

	// These are 0 until the table has been tidied.
	Floor uint32 // the generation from which a new index starts, since it may have been used and cut off
	Tidy  int    // how many indices at the start of Free are as the last tidying left them
}
