package scenefile

// What a scene file may ask for. Each is checked before the memory is spent.
const (
	maxFileBytes  = 32 << 20
	maxFileDepth  = 32
	maxFileValues = 2_000_000
	maxFileTiles  = 4_000_000   // In all its maps, empty ones included.
	maxFileCells  = 250_000_000 // Of a crowd's floor, times its goals: each may need a flow field.
	maxFileBodies = 2_000_000   // From fills and the crowd.
	maxFileShapes = 4_000_000   // From fills.
	maxFilePoints = 32_000_000  // Corners of those shapes.
)
