package fluid

// Lengths here are in spacings.
const (
	// reach is the radius of the smoothing kernel, whose shape in package record was fitted for it. A particle has about 16 neighbours.
	reach = 2.3
	// stability is the greatest stiffness times the substep squared, times the squares of a particle's links over its density.
	stability = 0.8
	// headroom is how much stronger than at rest the links may be before a particle is softened.
	headroom = 1.2
	// damping is the substeps by which pressure looks ahead. Below 0.55 a deep pool's sound waves resonate with runs of equal length,
	// and above 0.8 the shortest overshoot.
	damping = 0.65
	// creepShare is the share of the stiffness that relaxes, in about the period of the slowest sound wave.
	creepShare = 0.15
	// reliefRate is the strain a second by which crowded particles may part, and reliefCeiling the most strain that drives them.
	reliefRate, reliefCeiling = 2.0, 0.03
	// greatestStrain is that beyond which particles push each other no harder.
	greatestStrain = 0.5
	// leastViscosity, times the speed of sound and the spacing, is the kinematic viscosity that quiets the particles' own jitter.
	leastViscosity = 0.001
	// skinShare of that acts on a dynamic body. A ball would otherwise spin for ever.
	skinShare = 0.25
	// leastOhnesorge, times the square root of tension times spacing over density, does the same for a surface. At a quarter of this one can boil.
	leastOhnesorge = 0.08

	// A chord of the surface that is longer than longChord pulls harder, by chordStiffness times the tension for each spacing.
	// That draws new particles into a surface that grows.
	longChord, chordStiffness = 1.6, 1.2
	// leastHole is the length round a hole below which it has no tension. It has all from twice that.
	leastHole = 9.0

	// targetStrain is the mean compression that the stiffness is chosen for.
	targetStrain = 0.0068
	// machNumber is the root mean square speed over the speed of sound.
	machNumber = 0.12
	// travelPerSubstep and travelPerRun are how far the fastest particle may go in a substep, and toward a body in a run of substeps with the same links.
	travelPerSubstep, travelPerRun = 0.2, 0.8
	// mostPerRun is the most substeps in a run. Pressure makes the particles ring through the links' change, which this must resolve.
	// With 5, a deep pool is within a tenth of never coming to rest.
	mostPerRun = 4.0
	// ringingStrain is the greatest for which that many will do. The ringing's rate goes with its square root. Particles that bear a pile of bodies have more.
	ringingStrain = 0.018
	// skin is how far beyond their reach a slow fluid lists neighbours, so that the lists last.
	skin = 0.1

	// wallReach is how far from a wall a particle has a contact. The wall adds to its density within wallRange, and adds wallDensity at half a spacing.
	wallReach, wallRange, wallDensity = 1.3, 1.1, 0.175
	// screenFade is how far from the end of a thin wall it cuts the links through it wholly.
	screenFade = 2.0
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
	// widestSeep is the widest gap between two bodies that seepage fills. In a narrower one the particles lie in layers, and a new
	// layer does not readily come in. widestBreak is the widest in the wall of a pocket.
	widestSeep, widestBreak = 3.5, 4.0
	// leastSlenderness is a gap's length over its least width. The particles fill a shorter one by themselves.
	leastSlenderness = 3
)

const (
	// paceDecay is the rate, a second, at which the number of substeps may decay, so that the stiffness changes gently. loadDecay is
	// that for the pressure that the stiffness is chosen for. If that followed a bouncing load, it would drive it.
	paceDecay, loadDecay = 1.0, 0.2
	// leastSubstepRate keeps a fluid that nothing presses on from being soft.
	leastSubstepRate = 240

	// The fluid is calm while its particles stay within meanStray of where they were, as a root mean square, and meanDrift more by the time that it may sleep.
	meanStray, meanDrift = 0.2, 0.3
	// Each particle and body must also stay within mostStray, and each body within mostSinking along gravity. One that is nearly as dense
	// as the liquid rises or sinks very slowly.
	mostStray, mostSinking = 1.5, 0.4
	// restlessSpeed, in spacings a second, is the particles' root mean square speed that rules out calm at once. The other is that of a body.
	restlessSpeed, restlessBodySpeed = 4.0, 16.0
	// These bound the seconds of calm that come before sleep.
	leastPatience, mostPatience = 2.0, 120.0
	// creepTime is that for a thick liquid, in units of its viscosity over gravity and the spacing.
	creepTime = 20

	// chunkSize is the particles in one task of the workers.
	chunkSize = 512
	// mostCandidates caps the couples that one search looks at, so that a heap of coincident ones costs little.
	mostCandidates = 512
	// siftBatch is the particles whose candidates are listed at once.
	siftBatch = 64
	// usualCandidates is room for those of any batch but a heap's. Which worker gets which chunk is a matter of timing, and must not decide when a step allocates.
	usualCandidates = 16*siftBatch + mostCandidates + listSlack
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
