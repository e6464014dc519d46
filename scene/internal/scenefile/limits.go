package scenefile

// What a scene file may ask for. Each is checked before the memory is spent.
const (
	maxFileBytes  = 32 << 20
	maxFileDepth  = 32
	maxFileValues = 2_000_000
	maxFileTiles  = 4_000_000   // In all its maps, empty ones included.
	maxFileCells  = 250_000_000 // Of a crowd's walkable area, times its goals that need a flow field.
	maxFileFloors = 256         // A floor may repeat the one before, so the text does not bound their cost.
	maxFileBodies = 2_000_000   // From fills and the crowd.
	maxFileShapes = 4_000_000   // From fills.
	maxFilePoints = 32_000_000  // Corners of those shapes.

	maxFileParticles = 4_000_000 // Of fluids, at the start.
	maxFluidDt       = 1         // Seconds.
)
