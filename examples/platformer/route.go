package main

import "fmt"

// leg is an input that a bot holds until it has done something.
type leg struct {
	name string
	hold input
	done func(*game) bool
}

var route = []leg{
	{"runs under the ledge", input{x: 1}, past(4.4)},
	{"jumps up through it", input{jump: true}, func(g *game) bool { return g.hero.Position.Y > 5 }},
	{"lands on it", input{}, standsAt(6)},
	{"drops through it", input{y: -1}, standsAt(4)},
	{"runs up the slope", input{x: 1}, past(11.4)},
	{"climbs the ladder", input{y: 1}, standsAt(9)},
	{"runs off the cliff", input{x: 1}, past(16.9)},
	{"falls in the pool", input{}, (*game).swimming},
	{"dives", input{y: -1}, hasCoins(3)},
	{"comes up", input{y: 1}, func(g *game) bool { return g.wet.Share < 0.9 }},
	{"leaps out", input{x: 1, jump: true}, past(21.5)},
	{"runs to the soil", input{x: 1}, past(24.4)},
	{"digs", input{dig: true}, hasCoins(4)},
}

func past(x float64) func(*game) bool {
	return func(g *game) bool { return g.hero.Position.X > x }
}

func standsAt(y float64) func(*game) bool {
	return func(g *game) bool { return g.hero.Grounded && g.hero.Position.Y > y && g.hero.Position.Y < y+0.05 }
}

func hasCoins(count int) func(*game) bool {
	return func(g *game) bool { return len(g.coins) >= count }
}

// play gives up after five seconds.
func (l leg) play(g *game) error {
	for range 300 {
		if err := g.tick(l.hold); err != nil || l.done(g) {
			return err
		}
	}
	return fmt.Errorf("the hero is stuck at %v as it %s", g.hero.Position, l.name)
}
