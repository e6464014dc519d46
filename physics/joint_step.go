package physics

import (
	"iter"

	"github.com/jostle/jostle/internal/record"
)

type joints struct{}

// Break is a joint that broke.
type Break struct{}

func (w *World) listJoints()                             {}
func (w *World) jointEdges(int) []record.Edge            { return nil }
func (w *World) prepareJoints(int)                       {}
func (w *World) finishJoints()                           {}
func (w *World) jointForbids(_, _ record.BodyIndex) bool { return false }
func (w *World) removeJointsOf(record.BodyIndex)         {}
func (w *World) jointedTo(record.BodyIndex) iter.Seq[record.BodyIndex] {
	return func(func(record.BodyIndex) bool) {}
}
