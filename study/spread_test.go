package study_test

import (
	"encoding/json"
	"testing"

	"github.com/jostle/jostle/study"
)

func TestSpreadGivesOnlyWhatIsKnown(t *testing.T) {
	// The runs that end take 1, 2, 3 ... seconds. The deviation of 1 to n is the root of n(n+1)/12.
	for _, c := range []struct {
		ended, timedOut int
		want            string
	}{
		{1, 0, `{"mean":1,"sd":0,"min":1,"median":1,"max":1,"p95":null}`},
		{19, 0, `{"mean":10,"sd":5.627,"min":1,"median":10,"max":19,"p95":null}`},
		{20, 0, `{"mean":10.5,"sd":5.916,"min":1,"median":10.5,"max":20,"p95":19}`},
		{21, 0, `{"mean":11,"sd":6.205,"min":1,"median":11,"max":21,"p95":20}`},
		{19, 1, `{"mean":null,"sd":null,"min":1,"median":10.5,"max":null,"p95":19}`},
		{18, 2, `{"mean":null,"sd":null,"min":1,"median":10.5,"max":null,"p95":null}`},
		{95, 5, `{"mean":null,"sd":null,"min":1,"median":50.5,"max":null,"p95":95}`},
		{2, 2, `{"mean":null,"sd":null,"min":1,"median":null,"max":null,"p95":null}`},
		{0, 1, `{"mean":null,"sd":null,"min":null,"median":null,"max":null,"p95":null}`},
	} {
		var r study.Result
		for range c.timedOut {
			r.Runs = append(r.Runs, study.Run{Seconds: 100, TimedOut: true})
		}
		for i := range c.ended {
			r.Runs = append(r.Runs, study.Run{Seconds: float64(c.ended - i)})
		}
		spread := r.Spread()
		if got, err := json.Marshal(spread.Seconds); err != nil || string(got) != c.want || spread.TimedOut != c.timedOut {
			t.Errorf("%d ended and %d timed out: %s and %d timed out (%v), want %s", c.ended, c.timedOut, got, spread.TimedOut, err, c.want)
		}
	}
}
