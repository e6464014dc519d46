package record

// BodyIndex is the index part of a body's handle. It is fixed for the body's life.
type BodyIndex int32

// Row is a body's place in the columns. It changes when rows are sorted or bodies come and go.
type Row int32

// Columns holds the state of all bodies, one row each, awake ones first.
type Columns struct {
	X, Y                    []float64 // centre of mass
	Cos, Sin                []float64
	VX, VY, Spin            []float64
	ForceX, ForceY, Torque  []float64 // cleared by each step
	InvMass, InvInertia     []float64 // 0 for what cannot be pushed or turned
	LinearDrag, AngularDrag []float64 // per second
	GravityScale            []float64
	Still                   []float64 // seconds spent too slow to stay awake
	Refinement              []float64 // a countdown that says how many times its island's substeps are doubled
	Body                    []BodyIndex
}

// Floats lists the float columns.
func (c *Columns) Floats() []*[]float64 {
	return []*[]float64{
		&c.X, &c.Y, &c.Cos, &c.Sin, &c.VX, &c.VY, &c.Spin, &c.ForceX, &c.ForceY, &c.Torque,
		&c.InvMass, &c.InvInertia, &c.LinearDrag, &c.AngularDrag, &c.GravityScale, &c.Still, &c.Refinement,
	}
}

// Motion is all that constraints read and write of a body during a solve: one cache line. DX, DY and Turn
// are its displacement and rotation since the step began, so precision does not depend on where it is.
type Motion struct {
	VX, VY           float64
	Spin, InvMass    float64
	DX, DY           float64
	Turn, InvInertia float64
}

// Drive is what a substep does to a body apart from its constraints: one cache line.
type Drive struct {
	// Free is the velocity that the body would have in this substep with no constraint.
	FreeX, FreeY         float64
	FreeSpin, KeepLinear float64 // Keep is the share of velocity that a substep's drag leaves
	KickX, KickY         float64 // velocity gained in a substep from gravity and forces
	KickSpin, KeepSpin   float64
}
