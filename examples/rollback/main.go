// Rollback is a headless game server whose players' input arrives late. It guesses, and when the guess
// was wrong it restores a snapshot and plays again, which ends in the same bits as input on time.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

const (
	players = 2
	window  = 16 // The most ticks by which input may be late.
)

// input is the way that a player steers at a tick.
type input struct {
	tick, player int
	steer        physics.Vec
}

type server struct {
	world *physics.World
	pucks [players]physics.Body

	tick      int                    // The next to be played.
	snapshots [window][]byte         // The world before each recent tick. Their memory is reused.
	steering  [][players]physics.Vec // By tick: the record of the match.
	replayed  int
}

func newServer() (*server, error) {
	world, err := physics.NewWorld(physics.Config{Bounds: physics.Walled(physics.V(-6, -4), physics.V(6, 4))})
	if err != nil {
		return nil, err
	}
	s := &server{world: world, steering: make([][players]physics.Vec, 1)}
	for i := range s.pucks {
		s.pucks[i], err = world.Add(physics.BodyDef{Position: physics.V(float64(8*i-4), 0), LinearDrag: 1}, physics.Circle(0.6))
		if err != nil {
			return nil, err
		}
	}
	var crates physics.Batch
	for i := range 25 {
		crates.Positions = append(crates.Positions, physics.V(float64(i%5-2), float64(i/5-2)))
	}
	return s, world.AddBatch(physics.BodyDef{LinearDrag: 1}, physics.Box(0.6, 0.6), &crates)
}

// advance plays a tick, and guesses that the players will go on as they are.
func (s *server) advance() error {
	s.snapshots[s.tick%window] = s.world.AppendSnapshot(s.snapshots[s.tick%window][:0])
	for player, steer := range s.steering[s.tick] {
		if err := s.world.ApplyForce(s.pucks[player], steer.Scale(12)); err != nil {
			return err
		}
	}
	if s.tick++; s.tick == len(s.steering) {
		s.steering = append(s.steering, s.steering[s.tick-1])
	}
	return s.world.Step(1.0 / 60)
}

// receive takes a player's inputs in their order, and corrects the ticks that were played without one.
func (s *server) receive(in input) error {
	now := s.tick
	if in.tick > now || in.tick < max(0, now-window) {
		return fmt.Errorf("input for tick %d came at tick %d", in.tick, now)
	}
	for tick := in.tick; tick <= now; tick++ {
		s.steering[tick][in.player] = in.steer
	}
	if in.tick == now {
		return nil
	}
	err := s.world.Restore(s.snapshots[in.tick%window])
	for s.tick = in.tick; err == nil && s.tick < now; s.replayed++ {
		err = s.advance()
	}
	return err
}

// match plays ten seconds in which the players' input takes the given number of ticks to arrive.
func match(lag [players]int) (hash uint64, replayed int, err error) {
	s, err := newServer()
	if err != nil {
		return 0, 0, err
	}
	defer s.world.Close()
	moves := []physics.Vec{{X: 1}, {Y: 1}, {X: -1}, {X: 1, Y: -1}, {X: -1}}
	for err == nil && s.tick < 600 {
		for player := range players {
			if sent := s.tick - lag[player]; sent >= 0 && sent%50 == 0 {
				err = errors.Join(err, s.receive(input{sent, player, moves[(sent/50+2*player)%len(moves)]}))
			}
		}
		err = errors.Join(err, s.advance())
	}
	return s.world.Hash(), s.replayed, err
}

func main() {
	for _, lag := range [][players]int{{0, 0}, {3, 12}} {
		hash, replayed, err := match(lag)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("late by %2d and %2d ticks: %3d replayed, hash %016x\n", lag[0], lag[1], replayed, hash)
	}
}
