package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// Character is a shape that moves as a player expects and not as a rigid body would: it slides along
// walls, walks on slopes, climbs steps and rides platforms. Set Shape and Position, and call
// [World.MoveCharacter] before each step.
//
// It is a plain value, so a copy beside the world's snapshot is all that a rollback needs. It goes through
// encoding/json, encoding/gob and [Character.MarshalBinary] whole. Its handles mean something only in its own world
// and that world's copies.
type Character struct {
	// Shape never turns, and stays 1 cm clear of everything. Its Filter says what it meets.
	// An upright [Capsule] is usual, or a [Circle] from above. Change it with [World.ReshapeCharacter].
	Shape ShapeDef

	// Up is the way that its head points. The default is against gravity. With neither, it is seen from above:
	// nothing is ground, and all directions are alike.
	Up Vec

	// MaxSlope is the angle of the steepest ground. It slides off anything steeper. The default is pi/4.
	MaxSlope Optional

	// StepHeight is the tallest step that it walks up.
	StepHeight float64

	// SnapDistance is how far it follows ground that drops away under its feet. The default is 0.25 m.
	SnapDistance Optional

	// PushForce is the most with which it pushes dynamic bodies. Mass weighs on the one that it stands on, and
	// says which are too light to carry it. With no Mass, that is judged by the mass of Shape.
	PushForce, Mass float64

	// Body, unless zero, is a kinematic body that follows the character, so that sensors, queries, events,
	// dynamic bodies and other characters notice it. Give it the same shape.
	Body Body

	// DropThrough lets it fall through one-way platforms. One move is enough to drop one level.
	DropThrough bool

	// Position is that of the shape's origin. Set it to teleport.
	Position Vec

	// Velocity is yours to change between moves: add gravity, set the run, jump. A move takes off what
	// is blocked. While Grounded it is relative to the ground: its level part is the speed along the
	// surface, and any part along Up is a jump.
	Velocity Vec

	// Inherited is the level velocity of the ground that it last left. In the air it moves by this as well as by
	// Velocity, until it lands, meets a wall or is teleported. Clear it to stop dead, as on a ladder.
	Inherited Vec

	// Grounded reports whether the last move ended on Ground, which is otherwise zero.
	Grounded bool
	Ground   Surface

	// Squeezed reports that the last move found no way out of an overlap.
	Squeezed bool

	// Memory is what one move leaves for the next. It is exported so that encoders keep it.
	Memory CharacterMemory
}

// CharacterMemory is the private part of a [Character]. The zero value is that of one that has never moved.
type CharacterMemory struct {
	moved bool // ever
	last  Vec  // Position, as the last move left it
	core  Vec  // the middle of the last shape that had room, from Position. No push takes it through a wall

	carrier  Party // what it rides: its ground, or what is under a light one. It has no user data
	anchor   Vec   // the point that it rides, in the carrier's frame
	expected Vec   // where the step was expected to take that point
	sliding  Vec   // the level velocity that a steep slope gave it in the last move

	laden           Body    // the dynamic body that it last weighed on
	weight, sinking float64 // the force on that body, and its speed along gravity then

	hits     [tuning.MaxSlides]Surface
	hitCount int
}

// Surface is a place where a character met a shape.
type Surface struct {
	Party
	Point    Vec
	Normal   Vec // out of the shape
	Velocity Vec // of the shape at Point, a conveyor's included
}

// Surfaces returns the first eight shapes that the last move ran into or was pushed by, in order.
// The slice is part of c, and holds until its next move.
func (c *Character) Surfaces() []Surface { return c.Memory.hits[:c.Memory.hitCount] }

func (c *Character) checkNumbers() error {
	var k check.Values
	k.Vec("Character.Up", c.Up)
	k.Between("Character.MaxSlope", c.MaxSlope.Or(0), 0, math.Pi/2)
	k.NotNegative("Character.StepHeight", c.StepHeight)
	k.NotNegative("Character.SnapDistance", c.SnapDistance.Or(0))
	k.NotNegative("Character.PushForce", c.PushForce)
	k.NotNegative("Character.Mass", c.Mass)
	k.Vec("Character.Position", c.Position)
	k.Vec("Character.Velocity", c.Velocity)
	k.Vec("Character.Inherited", c.Inherited)
	k.Vec("Character.Ground.Normal", c.Ground.Normal)
	k.Vec("Character.Ground.Velocity", c.Ground.Velocity)
	k.Vec("Character.Ground.Point", c.Ground.Point)
	return k.Err
}

func (w *World) checkCharacter(c *Character, dt float64) error {
	var k check.Values
	if c == nil {
		k.Fail("the character", "nil", "a pointer to one")
		return k.Err
	}
	if k.Err = cmp.Or(w.changeable(), c.Shape.check()); dt != 0 {
		k.Between("dt", dt, tuning.MinDt, tuning.MaxDt)
	}
	k.Err = cmp.Or(k.Err, c.checkNumbers())
	if k.Err != nil || c.Body == (Body{}) {
		return k.Err
	}
	row, err := w.findBody(c.Body)
	if k.Err = err; err == nil && w.store.BodyAt(row).Kind != store.Kinematic {
		k.Fail("the kind of Character.Body", Kind(w.store.BodyAt(row).Kind).String(), "Kinematic")
	}
	return k.Err
}

// MoveCharacter moves a character by its Velocity for dt seconds. Call it just before [World.Step],
// with the same dt, and after setting the velocities of platforms: the character is put where the step
// will take its ground. It changes the world, by pushing bodies and driving the character's own, which stays
// where it is in a step that no move comes before.
func (w *World) MoveCharacter(c *Character, dt float64) error {
	if err := w.checkCharacter(c, dt); err != nil || dt == 0 {
		return err
	}
	start := c.Position
	m := w.newMover(c, dt)
	m.move()
	c.Position = w.store.Wrapped(c.Position)
	c.Memory.moved, c.Memory.last = true, c.Position
	if c.Body == (Body{}) {
		return nil
	}
	err := m.driveBody(start)
	m.noteBody()
	return err
}
