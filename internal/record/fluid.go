package record

// Fluid is what the fluid's kernels work on. The columns are by particle, and their length is a multiple of Width.
// The lists are those of one range of particles.
//
// The particles go in groups of Width that lie close together and share one list of neighbours. An entry of a list is
// a couple: number k is the particles 2k and 2k+1. So a couple is loaded once for all lanes, and nothing is gathered.
type Fluid struct {
	FluidParams

	X, Y, VX, VY []float64
	Strain       []float64 // the density over that at rest, less 1
	Creep        []float64 // the strain's recent mean

	InvDensity []float64
	Pressure   []float64 // between Measure and Prime the density
	Rate       []float64 // of the strain, from Squeeze to Press. It may be the same memory as SumX
	SumX, SumY []float64 // between Measure and Squeeze of the links, and between Push and Move of the forces
	Stiffness  []float64 // pressure for each unit of strain. Between Measure and Prime the sum of the squares of the links and of their sum
	AX, AY     []float64 // the acceleration from all but pressure and viscosity. Between Measure and Prime the sum for viscosity

	HiddenX, HiddenY []float64 // the rate of the density with Shared.WallX and WallY. Only Screen writes them

	// Shared is what neighbours read of each other, in single precision, and in units that suit it whatever the world's are.
	Shared struct {
		// A position is the sum of a coarse and a fine part, so differences are as precise far from the origin as near it.
		// It is that of the middle of the run, in units of which LinkReach make the reach.
		CoarseX, CoarseY, FineX, FineY []float32

		VX, VY    []float32 // times VelocityScale
		Pressure  []float32 // times PressureScale
		Viscosity []float32 // dynamic, over the greatest

		WallX, WallY []float32 // the sum of the normals of the thin walls beside it, which fade with distance. Only Screen reads them
	}

	Counts    []int32 // by group of the range: its entries, of which there is at least one
	Neighbors []int32 // the entries
	Links     []Link  // by entry
}

// Link is the gradient of the smoothing kernel from each particle of a group to each of a couple. A gradient is two
// signed numbers of 16 bits, stored as 65,536 x + y.
type Link [Width][2]int32

// LinkReach is the reach of the smoothing kernel in the unit of Fluid.Shared. It makes the greatest link just fit.
const LinkReach = 9.75

// These bound the velocities of Fluid.Shared as Measure reads them, and its pressures. A term of an exact sum then stays under 2^29.
const (
	MostSharedSpeed    = 1024
	MostSharedPressure = 0.125
)

// FluidParams are the numbers that all particles share.
type FluidParams struct {
	// These bring a length, a velocity and a pressure into the units of Fluid.Shared.
	LengthScale, VelocityScale, PressureScale float64
	// These make of a sum over neighbours a density, its gradient, its rate of change, the force of pressure, and a run's impulse of viscosity.
	DensityScale, GradientScale, RateScale, ForceScale, DragScale float64

	GravityX, GravityY float64
	H                  float64 // seconds in a substep
	Lead               float64 // half of the time for which the links will serve
	Modulus            float64 // the greatest stiffness
	Stability          float64 // the greatest stiffness times the sum of the squares of a particle's links
	Relief             float64 // by how much a strain may be corrected upward
	ReliefCeiling      float64 // and up to what
	Damping            float64 // seconds by which pressure looks ahead
	CreepShare         float64 // of the creep that is taken off the strain
	CreepRate          float64 // the share by which it follows the strain in a substep
	SpeedLimit         float64

	ListReachSq float32 // the square of the distance, in the unit of Fluid.Shared, within which neighbours are listed
}
