package record

import "github.com/jostle/jostle/geom"

// Walker is what others see of an agent, in 32 bytes.
type Walker struct {
	Position           geom.Vec
	HeadingX, HeadingY float32
	Radius             float32
	Clearance          uint8  // the distance within which there is no wall, in the floor's units
	Role               uint8  // which says what else the crowd has noted of it
	SettledAt          uint16 // its goal, if it has settled, or is in the line at a counter
}

// A View's capacities.
const (
	ViewRuns = 16
	// MaxSeen caps the walkers that one search looks at, so a heap of coincident ones costs little.
	MaxSeen = 1024
)

// View is the walkers that one agent sees. Kernels work on Width of them at a time, so they use the columns past Count,
// and sifting reads past the end of a run: the list of walkers must have Width more in its capacity.
type View struct {
	// For sifting: those within reach of From + Lead.
	From, Lead geom.Vec
	RadiusSq   float64
	Runs       [ViewRuns]Run // of MaxSeen walkers at most in all
	RunCount   int

	// For bending, and for the gap ahead.
	Model     Avoidance
	Direction geom.Vec
	Radius    float64
	Away      geom.Vec // the sum of the neighbours' directions, each weighted by its repulsion
	Sidestep  float64
	Crowding  float64 // the part of Away that lies along Direction, from the neighbours ahead alone. It must follow Sidestep.

	Count      int
	Index      [MaxSeen + Width]int64   // among the walkers
	X, Y       [MaxSeen + Width]float64 // the offset from From
	Gap, Width [MaxSeen + Width]float64 // between the two bodies; the sum of their radii
}

// Offset returns the way to a neighbour.
func (v *View) Offset(i int) geom.Vec { return geom.V(v.X[i], v.Y[i]) }

// Avoidance is the constants of a crowd's walking model that bend a route, in the world's units.
type Avoidance struct{ PerRange, Ahead, Aside, Bias, Oncoming float64 }

// Tiny makes an offset of zero, such as an agent's own, count for nothing.
const Tiny = 1e-100
