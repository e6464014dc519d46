package scene

import (
	"encoding/json"
	"math"

	"github.com/jostle/jostle/crowd"
)

// PeopleToCome reports whether a source of the crowd has yet to let people in: it is short of its limit, and it is running
// or a timed change of the scene file will start it. An empty crowd is then no sign that the run is over.
func (s *Simulation) PeopleToCome() bool {
	if s.Crowd == nil {
		return false
	}
	for id, rate := range s.Crowd.OpenSources() {
		if rate > 0 || float64(s.taken) <= s.lastStart(id) {
			return true
		}
	}
	return false
}

// lastStart returns the steps taken when the scene file last starts a source: -1 if it never does, and infinity if it repeats.
func (s *Simulation) lastStart(id crowd.Source) float64 {
	if s.file == nil {
		return -1
	}
	if s.sourceStarts == nil {
		s.sourceStarts = sourceStarts(s.file.Encode(), s.Setup.Dt)
	}
	if step, ok := s.sourceStarts[id]; ok {
		return step
	}
	return -1
}

func sourceStarts(sceneFile []byte, dt float64) map[crowd.Source]float64 {
	var file struct {
		Crowd   struct{ Sources []struct{ Name string } }
		Changes []struct {
			Source            string
			Time, Every, Rate float64
		}
	}
	_ = json.Unmarshal(sceneFile, &file) // Encode wrote it.
	starts := map[crowd.Source]float64{}
	for _, change := range file.Changes {
		step := math.Ceil(change.Time / dt)
		if change.Every > 0 {
			step = math.Inf(1)
		}
		for i, source := range file.Crowd.Sources {
			if change.Rate > 0 && change.Source != "" && change.Source == source.Name {
				starts[crowd.Source(i)] = max(starts[crowd.Source(i)], step)
			}
		}
	}
	return starts
}
