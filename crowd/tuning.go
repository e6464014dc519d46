package crowd

// The walking model, in metres and seconds. One set serves every experiment in validation/crowds.
const (
	defaultRadius    = 0.15 // hard discs of 0.2 jam below densities that real crowds reach
	defaultSpeed     = 1.34 // Weidmann's mean
	defaultDeviation = 0.2

	// decisionTime is how often an agent looks around and picks a velocity. Agents take turns.
	decisionTime = 0.15
	// relaxTime is how quickly it takes up that velocity.
	relaxTime = 0.1
	// defaultTimeGap is the headway that it keeps: its speed is at most the gap ahead over this.
	defaultTimeGap = 0.85

	// A neighbour turns an agent away by repulsion * exp(-gap/repulsionRange), beside a route of weight 1.
	repulsion      = 1.15
	repulsionRange = 0.5
	// repulsionCutoff is the gap beyond which that is under a sixth of its most, and may be left out.
	repulsionCutoff = 0.9
	// spread adds to repulsion across the route, for those who are not held up. Routes all touch the inside of a corner,
	// and without it a wide stream would queue there.
	spread = 2.0
	// lineBend is the share of repulsion that those in the line at a counter heed. All of it would drive some out of their turn.
	lineBend = 0.5

	// Crowding is the sum over the neighbours ahead of exp(-gap/repulsionRange) times the cosine of their bearing.
	// Speed falls from all of itself at freeCrowding, about 3 people per m², to the share creep at jamCrowding, about 5.5.
	freeCrowding = 2.15
	jamCrowding  = 3.5
	creep        = 0.05

	// Heading noise, in radians, breaks the symmetry that would lock a doorway.
	noiseAngle  = 0.1
	noiseMemory = 0.5

	// An agent steps aside for one who comes toward it within these distances, ahead and to the side
	// of their bodies. Without that, counterflow locks in a narrow corridor.
	sidestepAhead = 1.7
	sidestepWidth = 0.3
	// sidestepWeight is the sideways pull for each metre by which the other is inside them, beside a route of weight 1.
	sidestepWeight = 0.8
	// oncoming is the cosine between two routes below which they are opposed.
	oncoming = -0.5
	// keepRight is how far to its right an agent must see the other before it goes left.
	keepRight = 0.05
	// maxLook caps the gap ahead that a fast agent heeds.
	maxLook = 5.0

	// An agent is held up once it has made less than heldPace of its free speed along its route for patience seconds.
	heldPace = 0.25
	patience = 0.75
	// shuffle is the share of its free speed at which it then edges on, or gives way.
	shuffle = 0.3
	// It deals with those within claimGap, and those within yieldGap of it give way.
	claimGap = 0.35
	yieldGap = 0.1
	// sameWay is the cosine between two routes above which one agent queues behind the other.
	sameWay = 0.3
	// dodge is its sideways pull away from one who is in its way, beside a route of weight 1.
	dodge = 0.4
	// squeeze is the overlap at which it stops pressing. No contact stops it across the end of stairs.
	squeeze = 0.01
	// A claim gains (t/turnTime)² metres once its maker has let others go first for t seconds, so that a stream cannot
	// keep a passage for ever. Each change of direction costs time, so turns are long.
	turnTime = 30.0
	// asideTime is how long one who stood and gave way waits before it goes back to its place. Its short way back would
	// otherwise outrank the one that it is letting by.
	asideTime = 2.0
	// rankStep is how much worse a claim gets each time that it is passed on.
	rankStep = 0.05

	// A leaver is forgotten leaveDistance beyond its doorway, where it is out of sight of the queue, or after leaveTime.
	leaveDistance = 2.0
	leaveTime     = 8.0
	// queueTime is the most that it waits for a door that lies inside its exit.
	queueTime = 60.0

	// wallTouch is the gap below which an agent slides along a wall.
	wallTouch = 0.01
	// A route costs up to wallCost times more as the gap between body and wall falls below wallGap.
	// Repulsion from walls would clog narrow doors.
	wallCost = 2.0
	wallGap  = 0.15
	// maxWallCost is the most, for a node that is nearer to a wall than the agent can be.
	maxWallCost = 3.0

	// An agent bound for a point settles once it has not come settleProgress nearer for settleTime,
	// if it is within settleGap of the point or of one who has settled there.
	settleProgress = 0.05
	settleTime     = 4.0
	settleGap      = 0.8
	// detour adds the time for a walk of so many times its distance, since a large group is far to go round.
	detour = 2.0
	// insistDistance is how near its exit or waypoint an agent that is stalled for as long stops giving way,
	// if nobody is nearer. Otherwise a few could circle a small one for ever.
	insistDistance = 0.6
	// unsettleDistance is how far it must be pushed away before it walks back.
	unsettleDistance = 1.0
	// restSpeed is the speed below which an agent that wants to stand does so exactly.
	restSpeed = 1e-4
)

// Stairs, in metres and seconds.
const (
	// The speeds on the plan of someone who walks at defaultSpeed on the level (Weidmann, 1993).
	defaultSpeedUp, defaultSpeedDown = 0.61, 0.694
	defaultBeltSpeed                 = 0.5
	// beltTimeGap is the headway below which an escalator stops carrying someone on.
	beltTimeGap = 0.3
)

// Counters, in metres.
const (
	defaultSpacing = 0.6
	// Someone in a line aims at a point up to lineLead ahead, which moves along the line by lineStride.
	lineLead, lineStride = 0.8, 0.2
	// linePatience is the seconds for which someone keeps a place that they cannot get to.
	linePatience = 6
)

// Quickest routes, in metres and seconds.
const (
	// The pace of those within queueRadius of a node is measured every watchInterval.
	queueRadius, watchInterval = 0.8, 1.0
	// rerouteInterval is how often the fields are made anew, if the budget allows.
	rerouteInterval = 2.0
	// emptyWeight is the number of free walkers that every node counts as having, so that an empty one is not slow.
	emptyWeight = 0.05
	// A node's delay changes by at most delayRise / (1 + delay/delayEase) in a measurement. Long queues have the greatest
	// delays and the most nodes, so they must change the slowest.
	delayRise, delayEase = 0.4, 2.0
	// Where fewer than deserted people are near, only delayKept of it is left after each.
	deserted, delayKept = 0.3, 0.9
	// slowestPace is the least share of its speed that an agent counts as making.
	slowestPace = 0.02
	// arrivalSight is how near a point that is in sight must be for its distance to count, and not the time to it.
	arrivalSight = 20.0
)

// Routes.
const (
	defaultCellSize     = 0.1
	defaultRebuildCells = 20_000
	// coarsestDefault is the cell that a plan too large for the default may get.
	coarsestDefault = 0.2
	// maxShift is the furthest that a node's stand-in may be from it.
	maxShift = 0.2
	// surePlay is how much wider than an agent a passage must be for a cell to be chosen that finds it.
	surePlay = 0.05
	// clearanceUnit is the step in which distances to walls are kept, up to maxClearance of them.
	clearanceUnit = 0.01
	maxClearance  = 255
)

// Limits on input.
const (
	maxCells   = 1 << 25
	maxPages   = 1 << 22 // in the box around the floor
	maxFloors  = 4096
	maxRouted  = 1 << 30 // cells in all the goals' fields
	maxCorners = 1 << 16
	maxGoals   = 1<<16 - 1
	maxAgents  = 1 << 24
	maxValue   = 1e12
	minRadius  = 0.01
	maxRadius  = 2.0
	minSpeed   = 0.01 // in a distribution
	maxSpeed   = 100.0
	// leastShare is the least of its mean that a drawn speed or radius may be, unless a Min is given.
	leastShare = 0.25

	minTimeGap, maxTimeGap         = 0.1, 5.0
	minStairsSpeed, maxStairsSpeed = 0.05, 10.0
	maxSpacing                     = 10.0
	maxQueue                       = 1<<16 - 1
)
