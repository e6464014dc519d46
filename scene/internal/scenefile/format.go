package scenefile

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// fileVersion is the newest version that is read. A key of an older one never changes its meaning.
const fileVersion = 1

// document is a whole scene file. See [key] for the tags.
type document struct {
	location
	Schema  string `key:"$schema" doc:"Where an editor finds the JSON Schema. Jostle does not open it."`
	Version int    `key:"version" default:"1" range:"1..1" doc:"The version of this format."`
	About   string `key:"about" doc:"One line that describes the scene."`

	Steps  int     `key:"steps" default:"600" range:"0..1e9" doc:"Steps that a run takes after the warm-up."`
	Warmup int     `key:"warmup" range:"0..1e9" doc:"Steps that a benchmark takes before it starts to time."`
	Seed   uint64  `key:"seed" default:"1" range:"1.." doc:"Seeds the fills, emitters and crowd, unless the command line does."`
	Dt     float64 `key:"dt" default:"0.016666666666666666" range:"+" doc:"Seconds a step."`

	Gravity              geom.Vec         `key:"gravity" doc:"The acceleration of every dynamic body."`
	Substeps             int              `key:"substeps" range:"1.." doc:"Fixes how often contacts and joints are solved in a step. By default it is as often as the bodies need, and at least 4 times."`
	Sleep                bool             `key:"sleep" default:"true" doc:"Lets bodies at rest fall asleep."`
	Continuous           bool             `key:"continuous" default:"true" doc:"Keeps fast bodies from passing through thin ones."`
	UnitsPerMeter        float64          `key:"units_per_meter" default:"1" range:"1e-6..1e6" doc:"Fixes the tolerances, as for bodies of this size, and is the length of a crowd's metre. At 1 they follow each shape's size."`
	RestitutionThreshold physics.Optional `key:"restitution_threshold" range:"0.." doc:"Slower impacts do not bounce. By default 1 m/s, and less for shapes under 10 cm."`
	ContactHertz         float64          `key:"contact_hertz" range:"+" doc:"Fixes the stiffness of contacts, as a frequency. By default it is a sixth of the rate of substeps."`
	SleepSpeed           float64          `key:"sleep_speed" range:"+" doc:"Slower bodies may fall asleep. By default 0.05 m/s, and less for shapes under 10 cm."`
	HitSpeed             physics.Optional `key:"hit_speed" range:"0.." doc:"Faster impacts are hit events. By default 1 m/s."`
	Integrator           integratorWord   `key:"integrator" doc:"Moves the bodies that touch nothing."`
	Bounds               *boundsEntry     `key:"bounds" doc:"The edges of the world."`
	View                 *viewEntry       `key:"view" doc:"How the scene is shown."`

	Bodies   []bodyEntry    `key:"bodies" need:"*" doc:"The bodies. The list may be empty."`
	Fills    []fillEntry    `key:"fills" doc:"Areas that are filled with copies of a body."`
	Joints   []jointEntry   `key:"joints" doc:"The joints."`
	Fields   []fieldEntry   `key:"fields" doc:"The force fields."`
	Water    []waterEntry   `key:"water" doc:"The pools of water."`
	Emitters []emitterEntry `key:"emitters" doc:"Where bodies appear."`
	Sinks    []sinkEntry    `key:"sinks" doc:"Where bodies vanish."`
	Crowd    *crowdEntry    `key:"crowd" doc:"Pedestrians, and the floor that they walk on."`
	Fluids   []fluidEntry   `key:"fluids" doc:"Liquids that are made of particles. A scene with a crowd has none."`
	Changes  []changeEntry  `key:"changes" doc:"What happens at set times."`

	PairForces []pairForceEntry `key:"pair_forces" doc:"The forces between neighbouring circles."`
}

// These are in the order of the constants of package physics.
type (
	integratorWord physics.Integrator
	sideWord       physics.Side
	kindWord       physics.Kind
)

func (integratorWord) words() []string {
	return []string{"semi_implicit_euler", "explicit_euler", "verlet", "rk4"}
}
func (sideWord) words() []string { return []string{"open", "wall", "periodic"} }
func (kindWord) words() []string { return []string{"dynamic", "static", "kinematic"} }

type boundsEntry struct {
	location
	Min         geom.Vec  `key:"min" need:"*" doc:"The least corner."`
	Max         geom.Vec  `key:"max" need:"*" doc:"The greatest."`
	Sides       sideWord  `key:"sides" default:"1" doc:"What every side is, apart from those given below."`
	MinX        *sideWord `key:"min_x" doc:"The side at the least x."`
	MaxX        *sideWord `key:"max_x" doc:"The side at the greatest x."`
	MinY        *sideWord `key:"min_y" doc:"The side at the least y."`
	MaxY        *sideWord `key:"max_y" doc:"The side at the greatest y."`
	Friction    float64   `key:"friction" default:"0.6" range:"0.." doc:"Of the walls."`
	Restitution float64   `key:"restitution" range:"0..1" doc:"Of the walls."`
}

type viewEntry struct {
	location
	Region geom.AABB `key:"region" doc:"What a picture shows. By default it fits the scene."`
	YDown  bool      `key:"y_down" doc:"Shows y growing downward."`
	Watch  string    `key:"watch" doc:"The name of a body that is worth following."`
	Help   string    `key:"help" doc:"One line for the viewer to show."`

	ForceChains bool `key:"force_chains" doc:"Draws each contact as a line, as wide as its force is large."`
}

type bodyEntry struct {
	location
	Name          string           `key:"name" doc:"For joints, changes and the CSV. Bodies may share one."`
	Kind          kindWord         `key:"kind" doc:"Forces move a dynamic body, and only its velocity a kinematic one."`
	Position      geom.Vec         `key:"position" doc:"Of its origin."`
	Angle         float64          `key:"angle" doc:"In radians, anticlockwise."`
	Velocity      geom.Vec         `key:"velocity" doc:"Of its centre of mass."`
	Spin          float64          `key:"spin" doc:"In radians a second."`
	Mass          float64          `key:"mass" range:"+" doc:"Replaces the mass that the densities give."`
	Inertia       float64          `key:"inertia" range:"+" doc:"With mass: replaces the inertia about the centre of mass."`
	CenterOfMass  geom.Vec         `key:"center_of_mass" doc:"With inertia: in the body's frame."`
	LinearDrag    float64          `key:"linear_drag" range:"0.." doc:"Slows it by the factor exp(-drag) each second."`
	AngularDrag   float64          `key:"angular_drag" range:"0.." doc:"The same for its spin."`
	MaxSpeed      float64          `key:"max_speed" range:"+" doc:"Caps its speed."`
	MaxSpin       float64          `key:"max_spin" range:"+" doc:"Caps its spin, in radians a second."`
	GravityScale  physics.Optional `key:"gravity_scale" doc:"Multiplies gravity. By default 1."`
	Lifetime      float64          `key:"lifetime" range:"+" doc:"Seconds after which it is removed."`
	FixedRotation bool             `key:"fixed_rotation" doc:"It never turns."`
	FixedX        bool             `key:"fixed_x" doc:"Its centre of mass never moves along x."`
	FixedY        bool             `key:"fixed_y" doc:"Likewise along y."`
	Bullet        bool             `key:"bullet" doc:"Only a label: every fast body stops at all that it meets."`
	DropThrough   bool             `key:"drop_through" doc:"It falls through one-way platforms."`
	Asleep        bool             `key:"asleep" doc:"It starts asleep."`
	NeverSleep    bool             `key:"never_sleep" doc:"It stays awake."`
	Disabled      bool             `key:"disabled" doc:"It takes no part until a change enables it."`
	UserData      uint64           `key:"user_data" doc:"A number for the program that loads the scene."`
	Shapes        []shapeEntry     `key:"shapes" need:"*" doc:"Its shapes, in its own frame."`
}

type shapeEntry struct {
	location
	Circle  float64      `key:"circle" need:"one" range:"+" doc:"A disc of this radius."`
	Box     *geom.Vec    `key:"box" need:"one" range:"+" doc:"A rectangle of this full width and height."`
	Polygon []geom.Vec   `key:"polygon" need:"one" doc:"The convex hull of three or more points."`
	Segment *[2]geom.Vec `key:"segment" need:"one" doc:"A line between two points."`
	Capsule *[2]geom.Vec `key:"capsule" need:"one" doc:"All that is within radius of such a line."`
	Chain   []geom.Vec   `key:"chain" need:"one" doc:"Lines that join points in order."`
	Loop    []geom.Vec   `key:"loop" need:"one" doc:"A chain that is closed, and hollow."`
	Outline []geom.Vec   `key:"outline" need:"one" doc:"A solid polygon that may be concave."`
	Tiles   []string     `key:"tiles" need:"one" doc:"Rows of a map as it is seen, the top one first. A space or a dot is empty, and any other character solid."`

	Holes    [][]geom.Vec `key:"holes" doc:"In an outline."`
	TileSize float64      `key:"tile_size" default:"1" range:"+" doc:"The side of a tile. The map's least corner is at the origin."`
	Radius   float64      `key:"radius" range:"0.." doc:"Of a capsule. It grows any other shape, and so rounds its corners."`
	Offset   geom.Vec     `key:"offset" doc:"Moves the shape, after angle has turned it."`
	Angle    float64      `key:"angle" doc:"Turns the shape about the body's origin."`

	Density           float64   `key:"density" default:"1" range:"0.." doc:"Mass per unit of area."`
	Friction          float64   `key:"friction" default:"0.6" range:"0.." doc:"Two shapes use their geometric mean."`
	Restitution       float64   `key:"restitution" range:"0..1" doc:"Two shapes use the larger."`
	RollingResistance float64   `key:"rolling_resistance" range:"0.." doc:"Slows a round shape as a slope of this grade would."`
	ConveyorSpeed     float64   `key:"conveyor_speed" doc:"Moves the surface clockwise."`
	OneWay            *geom.Vec `key:"one_way" doc:"It is solid only from the side that this points to."`
	Sensor            bool      `key:"sensor" doc:"It pushes nothing, and reports what overlaps it."`
	HitEvents         bool      `key:"hit_events" doc:"Its impacts are reported."`
	ContactHook       bool      `key:"contact_hook" doc:"Its contacts are put to the hook of the program that loads the scene, if that sets one."`
	filterKeys
	UserData uint64 `key:"user_data" doc:"A number for the program that loads the scene."`
}

type filterKeys struct {
	Layers []int `key:"layers" range:"0..63" doc:"The layers that it is on. By default layer 0."`
	Ignore []int `key:"ignore" range:"0..63" doc:"The layers that it passes through."`
	Group  int32 `key:"group" doc:"Shapes of one group always meet if it is positive, and never if it is negative."`
}

type patternWord uint8

const (
	hexPattern patternWord = 1 + iota
	scatterPattern
)

func (patternWord) words() []string { return []string{"grid", "hex", "scatter"} }

type fillEntry struct {
	location
	Area           area        `key:"area" need:"*" doc:"Where the bodies go."`
	Count          int         `key:"count" need:"*" range:"0.." doc:"How many."`
	Pattern        patternWord `key:"pattern" doc:"A grid or a hexagonal lattice, row by row from the least y; or scattered over all the area."`
	Gap            float64     `key:"gap" range:"0.." doc:"The room between neighbours. Each body sits at a random place within it if jitter is set."`
	Jitter         bool        `key:"jitter" doc:"See gap."`
	Shrink         bool        `key:"shrink" doc:"If the bodies do not fit, makes them and the gap smaller. Otherwise that is an error."`
	SizeSpread     float64     `key:"size_spread" range:"0..0.9" doc:"The most by which a size differs from the body's, as a share of it."`
	VelocitySpread geom.Vec    `key:"velocity_spread" range:"0.." doc:"The most by which a velocity differs from the body's, along each axis."`
	RandomAngle    bool        `key:"random_angle" doc:"Turns each body at random."`
	Body           bodyEntry   `key:"body" need:"*" doc:"What is copied. It has no position."`
}

type fieldType string

func (fieldType) words() []string { return []string{"uniform", "radial", "vortex", "wind"} }

type fieldEntry struct {
	location
	Type         fieldType `key:"type" need:"*" doc:"A field accelerates dynamic bodies whatever their mass."`
	Name         string    `key:"name" doc:"For changes."`
	Region       geom.AABB `key:"region" doc:"Where it acts. By default everywhere."`
	Ignore       []int     `key:"ignore" range:"0..63" doc:"The layers that it leaves alone."`
	Disabled     bool      `key:"disabled" doc:"It does nothing until a change enables it."`
	Acceleration geom.Vec  `key:"acceleration" for:"uniform" need:"*" doc:"As of gravity."`
	Center       geom.Vec  `key:"center" for:"radial vortex" doc:"A radial field pushes away from it, and a vortex anticlockwise round it."`
	Strength     float64   `key:"strength" for:"radial vortex" need:"*" doc:"The acceleration at a distance of 1. Negative reverses it."`
	Falloff      int       `key:"falloff" for:"radial vortex" range:"-1..3" doc:"The power of distance that divides it: 2 is Newton's law."`
	Radius       float64   `key:"radius" for:"radial vortex" range:"+" doc:"Beyond it the field is zero."`
	Core         float64   `key:"core" for:"radial vortex" range:"0.." doc:"Within it the field fades to zero at the centre."`
	Velocity     geom.Vec  `key:"velocity" for:"wind" doc:"Of the air."`
	Drag         float64   `key:"drag" for:"wind" need:"*" range:"0.." doc:"The difference from the air's velocity falls by exp(-drag) each second."`
}

type waterEntry struct {
	location
	Name     string    `key:"name" doc:"For changes."`
	Region   geom.AABB `key:"region" need:"*" doc:"What it fills. Where pools overlap, only the densest counts."`
	Angle    float64   `key:"angle" doc:"Turns the region about its centre."`
	Density  float64   `key:"density" need:"*" range:"+" doc:"Bodies that are less dense float."`
	Drag     float64   `key:"drag" default:"2" range:"0.." doc:"A floating body's difference from the current falls by exp(-drag) each second."`
	Current  geom.Vec  `key:"current" doc:"The water's velocity."`
	Ignore   []int     `key:"ignore" range:"0..63" doc:"The layers that it leaves alone."`
	Disabled bool      `key:"disabled" doc:"It does nothing until a change enables it."`
}

type emitterEntry struct {
	location
	Name           string    `key:"name" doc:"For changes."`
	Region         geom.AABB `key:"region" need:"*" doc:"Where bodies appear, if there is room. It may be a line or a point."`
	Rate           float64   `key:"rate" need:"*" range:"0.." doc:"Bodies a second."`
	Limit          int64     `key:"limit" range:"1.." doc:"Bodies in all. By default there is no end."`
	SizeSpread     float64   `key:"size_spread" range:"0..0.9" doc:"As in a fill."`
	VelocitySpread geom.Vec  `key:"velocity_spread" range:"0.." doc:"As in a fill."`
	Seed           uint64    `key:"seed" doc:"Varies this emitter's random numbers alone."`
	Body           bodyEntry `key:"body" need:"*" doc:"What is made. It has one convex shape, and no name, position or inertia."`
}

type sinkEntry struct {
	location
	Name     string    `key:"name" doc:"For changes."`
	Region   geom.AABB `key:"region" need:"*" doc:"Dynamic bodies whose centres enter it are removed."`
	Disabled bool      `key:"disabled" doc:"It does nothing until a change enables it."`
	filterKeys
}
