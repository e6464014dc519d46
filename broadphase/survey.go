package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// noSurvey returns the survey of no boxes.
func noSurvey() record.Survey { return record.Survey{Bounds: nowhere(), MinHalfPerimeter: math.Inf(1)} }

func addSurvey(s, other *record.Survey) {
	s.Bounds = s.Bounds.Union(other.Bounds)
	s.Longest, s.MinHalfPerimeter = max(s.Longest, other.Longest), min(s.MinHalfPerimeter, other.MinHalfPerimeter)
}

// survey measures any number of boxes, a few thousand to a call of the kernel.
func (t *table) survey(boxes []geom.AABB) record.Survey {
	all := t.kernels.Survey(boxes[:min(len(boxes), itemsPerSlice)])
	for first := itemsPerSlice; first < len(boxes); first += itemsPerSlice {
		part := t.kernels.Survey(boxes[first:min(first+itemsPerSlice, len(boxes))])
		addSurvey(&all, &part)
	}
	return all
}
