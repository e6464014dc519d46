package study_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

func Example() {
	// Somebody walks 10 m at 1 m/s, after 20 s.
	corridor := scene.Evacuation{
		Plan:      scene.Plan{Area: crowd.Rect(physics.V(0, 0), physics.V(12, 2)), Exits: crowd.Rect(physics.V(11, 0), physics.V(12, 2))},
		Positions: []scene.Position{{At: physics.V(1, 1)}},
		Agent:     crowd.AgentDef{Speed: 1, Delay: 20},
	}
	result, err := study.Study{Scenario: corridor, Seed: 1, Runs: 20}.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	if spread := result.Spread(); spread.Seconds.P95 != nil {
		fmt.Printf("95%% within %.0f s; %d timed out\n", *spread.Seconds.P95, spread.TimedOut)
	}
	if err := result.WriteReport(io.Discard); err != nil {
		log.Fatal(err)
	}
	// Output: 95% within 30 s; 0 timed out
}
