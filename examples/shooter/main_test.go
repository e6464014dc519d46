package main

import (
	"bytes"
	"testing"
)

func TestLateCommandsEndInTheSameGame(t *testing.T) {
	commands, onTime, err := script(10, true)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(3) {
		late, err := playLate(commands, seed)
		if err != nil {
			t.Fatal(err)
		}
		if late.replayed < ticks || late.hits != onTime.hits || !bytes.Equal(late.world.AppendSnapshot(nil), onTime.world.AppendSnapshot(nil)) {
			t.Errorf("after %d replayed ticks the hits are %v, want %v and the same world", late.replayed, late.hits, onTime.hits)
		}
	}
}

// In 10 ticks a runner moves 0.83 m, which is twice its radius.
func TestShotsHitWhatTheShooterSaw(t *testing.T) {
	total := func(lag int64, honest bool) (hits int) {
		_, s, err := script(lag, honest)
		if err != nil {
			t.Fatal(err)
		}
		for _, own := range s.hits {
			hits += own
		}
		return hits
	}
	live, compensated, uncompensated := total(0, true), total(10, true), total(10, false)
	if live < 50 || 10*compensated < 9*live || 2*uncompensated > compensated {
		t.Errorf("%d hits with no lag, %d with lag that is allowed for, and %d with lag that is not", live, compensated, uncompensated)
	}
}

func TestACommandThatIsTooLateIsRefused(t *testing.T) {
	_, s, err := script(0, true)
	if err != nil {
		t.Fatal(err)
	}
	before := s.world.Hash()
	if s.receive([]command{{tick: ticks - mostLate - 1}}) == nil || s.world.Hash() != before {
		t.Error("it was taken")
	}
}
