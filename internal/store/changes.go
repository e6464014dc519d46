package store

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

const (
	// Mending gives way to starting afresh when more than one row in mendShare has changed, and more than a few.
	mendShare, fewEdits = 8, 8
	// maxRegions bounds Changes.Regions. Any more are merged into the last.
	maxRegions = 1024
)

// Relist records that a body has changed in something that its proxies, contacts or joints are made from. The next
// Arrange replaces its proxies, which makes orphans of its contacts.
func (st *Store) Relist(index record.BodyIndex) {
	if st.IsAwake(index) {
		st.Rows.MarkChanged(index)
	} else {
		st.noteInactive(index)
	}
}

// noteInactive lists a jointed body that has no awake row to mark, so that the joints that hold it are planned again.
func (st *Store) noteInactive(index record.BodyIndex) {
	if c := &st.changes; st.Bodies[index].Flags&Jointed != 0 && !c.All {
		c.Inactive = append(c.Inactive, index)
		c.All = len(c.Inactive) > len(st.Bodies) // so that the list is bounded in a world that is not stepped
	}
}

// noteFixed records a shape's present box in the tree of fixed shapes. It is called before and after that changes.
func (st *Store) noteFixed(s ShapeIndex) {
	box, present := st.Fixed.Box(int(s))
	if !present || st.changes.All {
		return
	}
	st.fixedLog.Add(s)
	if regions := &st.changes.Regions; len(*regions) < maxRegions {
		*regions = append(*regions, box)
	} else {
		(*regions)[maxRegions-1] = (*regions)[maxRegions-1].Union(box)
	}
}

// Arrange cuts the awake rows into chunks, brings their proxies up to date, and returns what has changed. Every stage
// must follow that before anything changes again, and then ForgetChanges must be called.
func (st *Store) Arrange() *record.Changes {
	c, before, proxies := &st.changes, st.Chunks, len(st.Proxies.List)
	st.Order.cut = st.Order.cut.Holding(int(st.Rows.Awake()))
	st.Chunks = st.Order.cut
	edited := st.listEdits(before.Rows)
	c.All = c.All || before.Count != st.Chunks.Count || before.Size != st.Chunks.Size || edited > st.Chunks.Rows/mendShare+fewEdits
	if !c.All {
		c.SetOffsets(proxies)
	}
	if c.All || edited > 0 {
		st.applyEdits()
	}
	st.followCatalog()
	c.FixedShapes = st.fixedLog.listed
	return c
}

// ForgetChanges starts a new record of changes, once every stage has followed the last.
func (st *Store) ForgetChanges() {
	st.changes.Clear()
	st.changes.Offsets = buffer.Extended(st.changes.Offsets, len(st.Proxies.List))
	st.fixedLog.Restart()
}

// RowNow returns the present row of the body that had a row at the last Arrange. The body must still exist.
func (st *Store) RowNow(row record.Row) record.Row {
	if index := st.Proxies.Bodies[row]; int(row) >= len(st.Env.Body) || st.Env.Body[row] != index {
		return st.Row(index)
	}
	return row
}
