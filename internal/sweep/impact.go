package sweep

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// impact is a dynamic shape, own, meeting an obstacle. Other is the obstacle's proxy, or noProxy.
type impact struct {
	when       float64  // as a fraction of the step
	shift      geom.Vec // of the obstacle's periodic image
	own, other record.Proxy
	obstacle   store.ShapeIndex
	epoch      int32 // how many impacts had been settled when it was found

	// With a contact hook, own's body breaks ties before its proxy does, so that the order of the calls does not
	// depend on the rows. Otherwise this is 0.
	body record.BodyIndex
}

// noProxy is the proxy of a fixed shape.
const noProxy record.Proxy = -1

// compare orders impacts by time. Ties are broken so that the order in which they were found never shows.
func (e *impact) compare(other *impact) int {
	if e.when != other.when {
		return cmp.Compare(e.when, other.when)
	}
	return cmp.Or(cmp.Compare(e.obstacle, other.obstacle), cmp.Compare(e.body, other.body), cmp.Compare(e.own, other.own),
		cmp.Compare(e.shift.X, other.shift.X), cmp.Compare(e.shift.Y, other.shift.Y), cmp.Compare(e.epoch, other.epoch))
}

// impactQueue is a binary heap with the earliest impact first.
type impactQueue []impact

func (q *impactQueue) add(impacts []impact) {
	for _, e := range impacts {
		heap := append(*q, e)
		for i := len(heap) - 1; i > 0 && heap[i].compare(&heap[(i-1)/2]) < 0; i = (i - 1) / 2 {
			heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
		}
		*q = heap
	}
}

func (q *impactQueue) takeFirst() impact {
	heap, last := *q, len(*q)-1
	first := heap[0]
	heap[0], *q = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].compare(&heap[child]) < 0 {
			child++
		}
		if heap[i].compare(&heap[child]) <= 0 {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return first
}
