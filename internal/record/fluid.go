package record

// Fluid is what the fluid's kernels work on. The columns are by particle, and their length is a multiple of Width.
// The lists are those of one range of particles.
//
// The particles go in groups of Width that lie close together and share one list of neighbours. So a neighbour is
// loaded once for all lanes, and nothing is gathered.
type Fluid struct {
	FluidParams

	X, Y, VX, VY []float64
	Strain       []float64 // the density over that at rest, less 1
	Creep        []float64 // the strain's recent mean

	InvDensity   []float64
	Viscosity    []float64 // dynamic, times the constant of its kernel
	Pressure     []float64 // between Measure and Prime the density, and before Press the walls' part in the strain's rate
	SumX, SumY   []float64 // of the links, the walls' included
	Stiffness    []float64 // pressure for each unit of strain. Between Measure and Prime the sum of the links' squares
	AX, AY       []float64 // the acceleration from all but pressure and viscosity
	DragX, DragY []float64 // the viscous force on a unit of area
	Tension      []float64 // times the constant of its kernel. Only Cohere reads it

	Counts    []int32 // by group of the range: its neighbours, of which there is at least one
	Neighbors []int32
	Links     []Link // by neighbour
}

// Link is the gradient of the smoothing kernel from each particle of a group to one neighbour.
type Link struct{ X, Y [Width]float32 }

// FluidParams are the numbers that all particles share.
type FluidParams struct {
	ListReach     float64 // within which neighbours are listed
	InvReach      float64 // one over the radius of the smoothing kernel
	DensityScale  float64 // makes the kernel sum to 1 at rest
	GradientScale float64 // likewise for its gradient

	GravityX, GravityY float64
	H                  float64 // seconds in a substep
	Lead               float64 // half of the time for which the links will serve
	DragSubsteps       float64 // for which the viscous force is to be applied now
	Modulus            float64 // the greatest stiffness
	Stability          float64 // the greatest stiffness times the sum of the squares of a particle's links
	Relief             float64 // by how much a strain may be corrected upward
	ReliefCeiling      float64 // and up to what
	Damping            float64 // seconds by which pressure looks ahead
	CreepShare         float64 // of the creep that is taken off the strain
	CreepRate          float64 // the share by which it follows the strain in a substep
	SpeedLimit         float64
}
