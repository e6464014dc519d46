package broadphase

import "github.com/jostle/jostle/geom"

// journal remembers where a Tree has lately changed, for caches of what lies where.
type journal struct {
	version int         // counts the changes
	boxes   []geom.AABB // a ring of the last ones, or empty while no cache asks
	oldest  int         // the first version that the ring has seen
}

const journalLength = 256

// start makes the journal keep boxes from now on.
func (j *journal) start() {
	if j.boxes == nil {
		j.boxes, j.oldest = make([]geom.AABB, journalLength), j.version
	}
}

func (j *journal) note(box *geom.AABB) {
	if j.boxes != nil {
		j.boxes[j.version%journalLength] = *box
	}
	j.version++
}

// since visits the boxes that have changed after a version, until visit returns false. It reports whether it visited all.
func (j *journal) since(version int, visit func(*geom.AABB) bool) bool {
	if j.boxes == nil || version < max(j.oldest, j.version-journalLength) {
		return false
	}
	for ; version < j.version; version++ {
		if !visit(&j.boxes[version%journalLength]) {
			return false
		}
	}
	return true
}
