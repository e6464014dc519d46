package record

// Kind says which kernels solve a constraint. Within a task, kinds are solved in this order.
type Kind uint8

// The kinds of constraint. Joints come first, so that contacts are solved last and win. Each later contact
// kind can do more, and costs more, than the one before. Code relies on this order: a kind below DiscContact
// is a joint, and a contact below ManifoldContact is between discs. The comment of tools/kernelgen says how
// to add one.
const (
	Servo    Kind = iota // a Pivot whose anchors are drawn together by a bounded spring and a motor
	Distance             // a Freedom along the line between the anchors
	Gear                 // a Freedom for a sum of angles and positions; see Coupling
	Pulley               // a Freedom for the length of a rope over two ground points
	Slider               // B's anchor on a line of A, with a Freedom along it and one for the angle
	Pivot                // the anchors together, with a Freedom for the angle
	Hinge                // the anchors together, and no more
	Lock                 // a body with Locks, from Fixed. It has no record and no kernels, since an articulation always solves it

	DiscContact           // two dynamic discs, each alone on its body and centred
	BouncyDiscContact     // the same with restitution
	ManifoldContact       // any two shapes, at up to two points
	BouncyManifoldContact // the same with restitution
	SurfaceContact        // the same with a conveyor or rolling resistance
	KindCount
)

// End is one end of a constraint: the row of a dynamic body, Fixed, or a Kinematic row.
type End int32

// Fixed is the end of a constraint that a static body holds.
const Fixed End = -1

// Kinematic returns the end for a kinematic body, which the solver reads and never writes.
func Kinematic(row Row) End { return -2 - End(row) }

// KinematicRow undoes Kinematic.
func (e End) KinematicRow() Row { return Row(-2 - e) }

// Edge is a constraint as the schedule sees it, in 12 bytes. At least one end is dynamic.
type Edge struct {
	A, B   End
	packed uint32
}

// edgeKindBits must have room for KindCount itself, which the solver uses as a mark.
const edgeKindBits = 4

// NewEdge returns an edge for the record at index in the table that its kind uses.
func NewEdge(kind Kind, index int32, a, b End) Edge {
	return Edge{a, b, uint32(index)<<edgeKindBits | uint32(kind)}
}

// Kind returns the kind of constraint.
func (e Edge) Kind() Kind { return Kind(e.packed & (1<<edgeKindBits - 1)) }

// Index returns the place of the constraint's record.
func (e Edge) Index() int32 { return int32(e.packed >> edgeKindBits) }

// Slot indexes Motion and Drive records. A dynamic body's slot is its row. Slots past the awake
// rows hold stand-ins: each constraint's private copy of its static or kinematic body.
type Slot int32

// Width is the number of constraints, or bodies, that a kernel takes at once.
const Width = 4

// Lanes names the constraints of one batch, which share no dynamic body. Lanes from Count on
// repeat the last real one: a vector kernel then writes the same result twice, and needs no mask.
type Lanes struct {
	A, B  [Width]Slot
	Index [Width]int32
	Count int32
}

// SolverCounters describe a schedule.
type SolverCounters struct {
	Islands    int
	Tiles      int // subdomains: the tasks that hold part of a large island
	Batches    int
	Refined    int // bodies whose substeps are doubled
	Refinement int // the most times that any body's are doubled
	Crossings  int // edges between chunks: few while the rows are in spatial order
}
