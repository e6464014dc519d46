package joint

import (
	"testing"

	"github.com/jostle/jostle/internal/record"
)

// The kernels and the setters would silently ignore some rows that the table can express.
func TestEveryDescriptionIsOneThatTheEngineCanHonour(t *testing.T) {
	for _, d := range descriptions {
		if d.name == "" {
			t.Error("a type has no description")
		}
		if d.kind == record.Pivot && d.linear&^SpringPart != 0 {
			t.Errorf("%s: the position of a pivot takes only a spring", d.name)
		}
		if d.kind == record.Distance && d.angular != 0 {
			t.Errorf("%s: a distance has no angle", d.name)
		}
		for _, part := range []Part{TargetPart, LimitPart, MotorPart} {
			if d.linear.has(part) && d.angular.has(part) {
				t.Errorf("%s: the position and the angle both have part %#b, so a setter cannot choose", d.name, part)
			}
		}
	}
}
