package fluid

// Lengths here are in spacings.
const (
	// reach is the radius of the smoothing kernel. A particle has about 15 neighbours.
	reach = 2.2
	// stability is the greatest stiffness times the substep squared, times the squares of a particle's links over its density.
	stability = 0.8
	// headroom is how much stronger than at rest the links may be before a particle is softened.
	headroom = 1.2
	// damping is the substeps by which pressure looks ahead.
	damping = 0.4
	// creepShare is the share of the stiffness that relaxes, in about the period of the slowest sound wave.
	creepShare = 0.15
	// reliefRate is the strain a second by which crowded particles may part, and reliefCeiling the most strain that drives them.
	reliefRate, reliefCeiling = 2.0, 0.03
	// greatestStrain is that beyond which particles push each other no harder.
	greatestStrain = 0.5
	// leastViscosity, times the speed of sound and the spacing, is the kinematic viscosity that quiets the particles' own jitter.
	leastViscosity = 0.002

	// targetStrain is the mean compression that the stiffness is chosen for.
	targetStrain = 0.006
	// machNumber is the root mean square speed over the speed of sound.
	machNumber = 0.12
	// travelPerSubstep and travelPerRun are how far the fastest particle may go in a substep, and toward a body in a run of substeps with the same links.
	travelPerSubstep, travelPerRun = 0.2, 0.8
	// mostPerRun is the most substeps in a run. Pressure makes the particles ring through the links' change, which this must resolve.
	mostPerRun = 4.0
	// skin is how far beyond their reach a slow fluid lists neighbours, so that the lists last.
	skin = 0.1

	// wallReach is how far a wall's pressure is felt, and wallDensity what a wall adds to the density of a particle that rests on it.
	wallReach, wallDensity = 1.3, 0.21
	// wallDamping, times a particle's strain and the density that a wall adds to it, is the share of their closing speed that is lost in a
	// substep. Without it, one that is pinched between two bodies rattles for ever.
	wallDamping = 150
	// leastGap is how near a particle's centre may come to a wall.
	leastGap = 0.15
	// mostShove is how far a dynamic body may move a particle out of its way in a substep. A light one that is flung
	// would otherwise carry it through a wall that it has no contact with yet.
	mostShove = 0.4
	// escapeGap is how far one that is inside a wall is moved out at each search.
	escapeGap = 0.25
	// widestSeep is the widest gap between two faces that has pressure with no particle in it. Those within seepReach of its
	// plane give that pressure.
	widestSeep, seepReach = 2.5, 2.0
)

const (
	// paceDecay is the rate, a second, at which the number of substeps may decay, so that the stiffness changes gently. loadDecay is
	// that for the pressure that the stiffness is chosen for. If that followed a bouncing load, it would drive it.
	paceDecay, loadDecay = 1.0, 0.2
	// leastSubstepRate keeps a fluid that nothing presses on from being soft.
	leastSubstepRate = 240

	// The fluid sleeps once its root mean square speed has been under sleepSpeed, and the greatest under restlessSpeed, for sleepTime.
	sleepSpeed, restlessSpeed = 0.5, 4.0 // spacings a second
	sleepTime                 = 1.0

	// chunkSize is the particles in one task of the workers.
	chunkSize = 512
	// mostCandidates caps the couples that one search looks at, so that a heap of coincident ones costs little.
	mostCandidates = 512
)

// Limits on input.
const (
	maxParticles = 1 << 24
	maxLiquids   = 64
	maxSubsteps  = 2000
	maxOutlets   = 1 << 16 // emitters, and sinks
	minDt, maxDt = 1e-9, 1.0
	maxValue     = 1e12
	minSpacing   = 1e-6
	maxSpacing   = 1e6
	// maxDensityRatio is between the densest liquid and the lightest, which sets the substep.
	maxDensityRatio = 100
)
