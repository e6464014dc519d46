package store

import "github.com/jostle/jostle/internal/record"

// Locks returns the axes along which a body cannot move.
func (b *Body) Locks() record.Locks {
	return record.Locks(b.Flags/FixedX) & (record.LockX | record.LockY)
}

// LocksAt returns the locks of the body in a row.
func (st *Store) LocksAt(row record.Row) record.Locks {
	if !st.MayHaveLocks {
		return 0
	}
	return st.BodyAt(row).Locks()
}

// NoteLocks must follow a write to a body's flags that may lock an axis.
func (st *Store) NoteLocks(b *Body) { st.MayHaveLocks = st.MayHaveLocks || b.Locks() != 0 }

// StopOnLockedAxes takes away a row's velocity along the axes that are locked.
func (st *Store) StopOnLockedAxes(row record.Row) {
	if locks := st.LocksAt(row); locks != 0 {
		free := locks.Free(st.Velocity(row))
		st.Env.VX[row], st.Env.VY[row] = free.X, free.Y
	}
}
