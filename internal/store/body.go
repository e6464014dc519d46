package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// Kind is physics.Kind, which documents it.
type Kind uint8

// The kinds of body. Snapshots hold these numbers.
const (
	Dynamic Kind = iota
	Static
	Kinematic
)

// Body is what a step seldom needs of a body. The rest is in the columns.
type Body struct {
	Center     geom.Vec // of mass, in the body's frame
	UserData   uint64
	FirstShape ShapeIndex
	Flags      BodyFlags
	Kind       Kind
	Laps       uint8 // times round the periodic axes, modulo 4: two bits for x, then two for y
}

// BodyFlags is a set of a body's switches and states.
type BodyFlags uint16

// The flags of a body. The first five are set by the user, and physics.BodyDef documents them.
const (
	FixedRotation BodyFlags = 1 << iota
	Bullet
	DropThrough
	NeverSleep
	Disabled
	Asleep
	StartedAsleep // it started asleep, so its island does not yet hold what it touches
	massGiven     // and not taken from the shapes
	Jointed       // it has a joint
	FixedX        // set by the user, as is FixedY; they are in the order of record.Locks
	FixedY
)

// IsMobile reports whether a body is enabled and not static. It may be asleep.
func (b *Body) IsMobile() bool { return b.Kind != Static && b.Flags&Disabled == 0 }

// IsFixed reports whether a body's shapes belong in the tree of fixed shapes: it is enabled, and static or asleep.
func (b *Body) IsFixed() bool {
	return b.Flags&Disabled == 0 && (b.Kind == Static || b.Flags&Asleep != 0)
}

// IsSleeper reports whether a body is one that contact can wake.
func (b *Body) IsSleeper() bool { return b.Kind == Dynamic && b.Flags&Asleep != 0 }

// AddBody makes a body with no shape, and a row of zeros that is not awake.
func (st *Store) AddBody(kind Kind, flags BodyFlags, userData uint64) soa.Handle {
	st.TouchBody(record.BodyIndex(st.BodyHandles.Next()))
	handle := st.BodyHandles.New()
	st.Bodies = buffer.Extended(st.Bodies, st.BodyHandles.Indices())
	st.Bodies[handle.Index] = Body{UserData: userData, FirstShape: NoShape, Kind: kind, Flags: flags}
	st.NoteLocks(&st.Bodies[handle.Index])
	st.Rows.Add(record.BodyIndex(handle.Index))
	return handle
}

// RemoveBody takes away a body that has no shape. Its user data stays readable until its index is reused.
func (st *Store) RemoveBody(handle soa.Handle) {
	st.SetAwake(record.BodyIndex(handle.Index), false)
	st.Rows.Remove(record.BodyIndex(handle.Index))
	st.Caps.Set(record.BodyIndex(handle.Index), SpeedCap{})
	st.BodyHandles.Retire(handle)
}

// Reserve grows each array once, for more bodies of one shape each.
func (st *Store) Reserve(count int) {
	st.Bodies = buffer.WithRoom(st.Bodies, st.BodyHandles.Reserve(count))
	st.Shapes = buffer.WithRoom(st.Shapes, st.ShapeHandles.Reserve(count))
	st.Rows.Reserve(record.Row(len(st.Env.Body) + count))
}

// BodyHandle returns the last handle that was given out with an index.
func (st *Store) BodyHandle(index record.BodyIndex) soa.Handle {
	handle, _ := st.BodyHandles.At(uint32(index))
	return handle
}

// Row returns where a body is in the columns now.
func (st *Store) Row(index record.BodyIndex) record.Row { return st.Rows.Row(index) }

// BodyAt returns the body in a row.
func (st *Store) BodyAt(row record.Row) *Body { return &st.Bodies[st.Env.Body[row]] }

// Owner returns the body that a shape is on.
func (st *Store) Owner(s ShapeIndex) *Body { return &st.Bodies[st.Shapes[s].Body] }

// IsWalls reports whether a body is the one that holds the walls of the bounds.
func (st *Store) IsWalls(index record.BodyIndex) bool {
	return st.BodyHandle(index) == st.Walls
}

// IsAwake reports whether a body is among the rows that a step works on.
func (st *Store) IsAwake(index record.BodyIndex) bool { return st.Row(index) < st.Rows.Awake() }

// SetAwake moves a body into or out of the rows that a step works on.
func (st *Store) SetAwake(index record.BodyIndex, awake bool) {
	if st.IsAwake(index) == awake {
		return
	}
	c, row := &st.Env.Columns, st.Row(index)
	c.ForceX[row], c.ForceY[row], c.Torque[row], c.Still[row], c.Refinement[row] = 0, 0, 0, 0, 0
	st.Rows.SetAwake(index, awake)
	st.Order.disturb()
	if !awake {
		st.noteInactive(index)
	}
}
