package record

// HandleTable is the state of a soa.Handles.
type HandleTable struct {
	Generations []uint32 // by index; odd while alive
	Free        []uint32 // indices ready for reuse, the next one last
	Retired     []uint32 // indices of the dead, two stages from reuse
	Aged        []uint32 // one stage from reuse
	Alive       int
}
