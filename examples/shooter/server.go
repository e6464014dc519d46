package main

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/physics"
)

const (
	players  = 4
	dt       = 1.0 / 60
	runSpeed = 5  // Metres a second.
	gunRange = 40 // Metres.

	mostLate = 12 // The most ticks by which a command may be late.
	mostLag  = 12 // The most ticks by which a shooter's view may be behind.
	kept     = mostLate + mostLag + 1
)

// command is what a player does in a tick.
type command struct {
	tick   int64
	player int
	run    physics.Vec // Of length 1 at most.
	aim    physics.Vec // Zero unless the player fires.
	saw    int64       // The tick that was on the player's screen.
}

// game is all the state that the world does not hold. It is a plain value, so a copy saves it.
type game struct {
	heroes [players]physics.Character
	hits   [players]int
}

type server struct {
	world   *physics.World
	history *physics.History
	game
	tick int64 // The next to be played.

	// These are rings, by tick.
	games    [kept]game
	commands [kept][players]command
	received [kept][players]bool

	replayed int
}

// newServer makes a walled yard with four pillars, some crates, and a player in each corner.
func newServer() (*server, error) {
	world, err := physics.NewWorld(physics.Config{Bounds: physics.Walled(physics.V(-12, -12), physics.V(12, 12))})
	if err != nil {
		return nil, err
	}
	s := &server{world: world}
	for i, corner := range [players]physics.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		_, pillarErr := world.Add(physics.BodyDef{Kind: physics.Static, Position: corner.Scale(3)}, physics.Box(1.5, 1.5))
		_, crateErr := world.Add(physics.BodyDef{Position: corner.Scale(6), LinearDrag: 4, AngularDrag: 4}, physics.Box(1, 1))
		hero := &s.heroes[i]
		*hero = physics.Character{Shape: physics.Circle(0.4), Position: corner.Scale(9), PushForce: 50}
		hero.Body, err = world.Add(physics.BodyDef{Kind: physics.Kinematic, Position: hero.Position, UserData: uint64(i + 1)}, hero.Shape)
		if err = errors.Join(pillarErr, crateErr, err); err != nil {
			return nil, err
		}
	}
	if s.history, err = world.KeepHistory(kept); err != nil {
		return nil, err
	}
	return s, s.save()
}

func (s *server) save() error {
	s.games[s.tick%kept] = s.game
	return s.history.Save(s.tick)
}

// receive takes commands. If any is for a tick that has been played, it goes back and plays again from there.
func (s *server) receive(commands []command) error {
	now, earliest := s.tick, s.tick
	for _, c := range commands {
		if c.player < 0 || c.player >= players || c.tick > now || c.tick < max(now-mostLate, 0) {
			return fmt.Errorf("a command of player %d for tick %d cannot be used at tick %d", c.player, c.tick, now)
		}
	}
	for _, c := range commands {
		s.commands[c.tick%kept][c.player], s.received[c.tick%kept][c.player] = c, true
		earliest = min(earliest, c.tick)
	}
	if earliest == now {
		return nil
	}
	err := s.history.Rewind(earliest)
	for s.game, s.tick = s.games[earliest%kept], earliest; err == nil && s.tick < now; s.replayed++ {
		err = s.play()
	}
	return err
}

// advance plays a new tick.
func (s *server) advance() error {
	err := s.play()
	s.received[s.tick%kept] = [players]bool{}
	return err
}

// play plays a tick. A player whose command has not come is taken to run on as before, and to hold fire.
func (s *server) play() (err error) {
	commands := &s.commands[s.tick%kept]
	for i := range players {
		if !s.received[s.tick%kept][i] {
			commands[i] = command{run: s.commands[(s.tick+kept-1)%kept][i].run}
		}
		if commands[i].aim != (physics.Vec{}) {
			err = errors.Join(err, s.fire(i, &commands[i]))
		}
	}
	for i := range players {
		s.heroes[i].Velocity = commands[i].run.Scale(runSpeed)
		err = errors.Join(err, s.world.MoveCharacter(&s.heroes[i], dt))
	}
	if err = errors.Join(err, s.world.Step(dt)); err != nil {
		return err
	}
	s.tick++
	return s.save()
}

// fire casts a shot from where the shooter is now, at the world as the shooter saw it.
func (s *server) fire(shooter int, c *command) error {
	past, err := s.history.At(min(max(c.saw, s.tick-mostLag, 0), s.tick))
	if err != nil {
		return err
	}
	hero := &s.heroes[shooter]
	hit, ok := past.CastRay(hero.Position, hero.Position.AddScaled(c.aim.Unit(), gunRange), physics.Filter{Except: hero.Body})
	if ok && hit.UserData != 0 {
		s.hits[shooter]++
	}
	return nil
}
