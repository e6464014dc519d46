package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// chunk is the state of a range of proxies. Only the task of that number writes it.
type chunk struct {
	first, end int
	pairs      []record.Pair // ascending
	unfiled    []record.Pair // found for this chunk, in any order and perhaps repeated
	outbox     []record.Pair // found here for other chunks
	highest    record.Proxy  // no proxy in pairs is higher
	stale      int           // a measure of the pairs that may have parted since the last were dropped

	mode      boxMode
	moved     []record.Proxy // whose fat boxes changed in this step; listed only while padded
	oldBoxes  []geom.AABB    // of the first of those
	escapes   int            // how many fat boxes changed in this step
	busySteps int            // steps running in which many did
	survey    record.Survey  // of the fat boxes
	surveyed  bool
	covered   geom.AABB // holds every fat box that it has had since the last full search

	vicinities Vicinities
	amongMany  int // searches since it last found too many fixed items near it to test them all, or 0

	congested    []record.Proxy // and then the others that join the cluster
	mostPartners int            // the greatest of its proxies' counts in partners

	changed bool // its pairs, in the last Update
	tests   int
	_       [64]byte // keeps neighbours off each other's cache lines
}

// boxMode says how a chunk's fat boxes follow its exact ones.
type boxMode uint8

const (
	padded    boxMode = iota // each has a margin, and lasts until its shape leaves it
	tight                    // they are copies of the exact ones, until it is known how fast those move
	transient                // the exact ones move too fast for margins. Only samples are copied, to watch their speed
)

func (c *chunk) reset() {
	c.unfiled, c.outbox, c.congested = c.unfiled[:0], c.outbox[:0], c.congested[:0]
	c.tests, c.mostPartners, c.changed = 0, 0, false
}

// scratch is one worker's.
type scratch struct {
	batch  batch
	counts []uint32 // by proxy of a chunk
	sorted []record.Pair
}
