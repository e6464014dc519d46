package record

import "github.com/jostle/jostle/geom"

// Locks is the set of world axes along which a body's centre of mass cannot move.
type Locks uint8

// The axes.
const (
	LockX Locks = 1 << iota
	LockY
)

// Free returns a vector without its parts along the locked axes.
func (l Locks) Free(v geom.Vec) geom.Vec { return l.Keep(v, geom.Vec{}) }

// Keep returns v, with its parts along the locked axes taken from held.
func (l Locks) Keep(v, held geom.Vec) geom.Vec {
	if l&LockX != 0 {
		v.X = held.X
	}
	if l&LockY != 0 {
		v.Y = held.Y
	}
	return v
}
