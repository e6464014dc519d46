package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

// played is a game in a test.
type played struct {
	*game
	t *testing.T
}

// after returns a game in which the bot has played up to the end of a leg.
func after(t *testing.T, name string) played {
	t.Helper()
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.world.Close)
	for _, l := range route[:1+slices.IndexFunc(route, func(l leg) bool { return l.name == name })] {
		if err := l.play(g); err != nil {
			t.Fatal(err)
		}
	}
	return played{g, t}
}

func (p played) hold(in input, ticks int) {
	p.t.Helper()
	for range ticks {
		if err := p.tick(in); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p played) standsAt(y float64) {
	p.t.Helper()
	if !standsAt(y)(p.game) {
		p.t.Errorf("the hero is at %v, grounded %v, want it standing at a height of %v", p.hero.Position, p.hero.Grounded, y)
	}
}

func TestTheBotTakesEachCoinOnce(t *testing.T) {
	p := after(t, "digs")
	p.hold(input{}, 60)
	if want := []string{"ledge coin", "cliff coin", "sunken coin", "buried coin"}; !slices.Equal(p.coins, want) {
		t.Errorf("it has %q, want %q", p.coins, want)
	}
	if again := after(t, "digs"); again.world.Hash() != after(t, "digs").world.Hash() {
		t.Error("two games end differently")
	}
}

func TestTheHeroStartsWhereTheMapSays(t *testing.T) {
	p := after(t, "")
	p.hold(input{}, 30)
	p.standsAt(4)
	if p.hero.Position.X != 2 || len(p.coins) > 0 {
		t.Errorf("the hero is at %v with %q, want x = 2 and no coins", p.hero.Position, p.coins)
	}
}

func TestTheLedgeHoldsUntilTheHeroDrops(t *testing.T) {
	p := after(t, "lands on it")
	p.hold(input{}, 120)
	p.standsAt(6)
	p.hold(input{y: -1}, 1)
	p.hold(input{}, 60)
	p.standsAt(4)
}

func TestTheHeroHangsOnTheLadderAndClimbsDown(t *testing.T) {
	p := after(t, "climbs the ladder")
	for range 60 { // It stays on the top, though up is held.
		p.hold(input{y: 1}, 1)
		p.standsAt(9)
	}
	p.hold(input{y: -1}, 40)
	at := p.hero.Position
	p.hold(input{}, 60)
	if p.hero.Position != at || math.Abs(at.Y-7) > 0.1 {
		t.Errorf("the hero went from %v to %v, want it to hang at a height of 7", at, p.hero.Position)
	}
	p.hold(input{y: -1}, 60)
	p.standsAt(5)
	p.hold(input{x: -1}, 20)
	p.hold(input{y: 1}, 20)
	p.standsAt(5) // It has left the ladder.
}

func TestTheHeroAndTheRaftFloat(t *testing.T) {
	p := after(t, "falls in the pool")
	p.hold(input{}, 600)
	if math.Abs(p.wet.Share-afloat) > 0.01 || p.hero.Grounded {
		t.Errorf("the hero is %v under water, want %v", p.wet.Share, afloat)
	}
	var raft physics.Immersion
	for body, thing := range p.things {
		if thing.Name == "raft" {
			raft, _ = p.world.Immersion(body)
		}
	}
	if math.Abs(raft.Share-0.5) > 0.01 {
		t.Errorf("the raft is %v under water, want half", raft.Share)
	}
}

func TestOnlySoilIsDug(t *testing.T) {
	p := after(t, "runs to the soil")
	p.hold(input{}, 90)
	p.standsAt(5)
	p.hold(input{dig: true}, 240)
	p.standsAt(1)
	if soil := strings.Count(p.draw(), "%"); p.dug != 2 || soil != 4 {
		t.Errorf("%d tiles were dug and %d half tiles are left, want 2 and 4", p.dug, soil)
	}
}

func TestTheStoryShowsTheCoinsGone(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(out.String(), "\n\n")
	if len(parts) != 3 || !strings.Contains(parts[0], "o") || !strings.HasSuffix(parts[1], "coins: 4") || strings.Contains(parts[2], "o") {
		t.Errorf("it prints\n%s", &out)
	}
}
