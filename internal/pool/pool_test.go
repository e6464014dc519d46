package pool

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
)

// The counts are plain memory, so the race detector also checks that Run is a barrier.
func TestRunDoesEachTaskOnceAndLendsEachWorkerToOneAtATime(t *testing.T) {
	for _, size := range []int{-1, 1, 2, 3, 8} {
		p := New(size, "first", "second")
		done, byWorker, total := make([]int, 40), make([]int, p.Workers()), 0
		job := func(task, worker int) { done[task]++; byWorker[worker]++ }
		for round := range 2000 {
			tasks := round * 7 % len(done)
			p.SetStage(Stage(round % 2))
			p.Hold(round%100 < 50)
			p.Run(tasks, job)
			for task, count := range done {
				if count > 1 || (count == 1) != (task < tasks) {
					t.Fatalf("%d workers did task %d of %d %d times", size, task, tasks, count)
				}
			}
			clear(done)
			total += tasks
		}
		p.Close()
		for _, count := range byWorker {
			total -= count
		}
		if total != 0 {
			t.Errorf("%d workers lost %d counts", size, total)
		}
	}
}

func awaitSleep(p *Pool) {
	for i := 1; i < len(p.workers); i++ {
		for !p.workers[i].asleep.Load() {
			runtime.Gosched()
		}
	}
}

// No task can end until all have begun, so a worker that missed its alarm would hang the test.
func TestIdleWorkersSleepAndAllWake(t *testing.T) {
	p := New(4)
	defer p.Close()
	for range 20 {
		var begun, seen atomic.Int32
		p.Run(4, func(_, worker int) {
			seen.Or(1 << worker)
			begun.Add(1)
			for wait := Backoff(0); begun.Load() < 4; {
				wait.Pause()
			}
		})
		if seen.Load() != 0b1111 {
			t.Fatalf("workers %04b took part", seen.Load())
		}
		awaitSleep(p)
	}
}

func TestAClosedPoolRunsOnTheCaller(t *testing.T) {
	for _, used := range []bool{false, true} {
		p := New(3)
		if used {
			p.Run(3, func(int, int) {})
			awaitSleep(p)
		}
		p.Close()
		p.Close()
		var ran [5]int
		p.Run(len(ran), func(task, worker int) {
			if ran[task]++; worker != 0 {
				t.Errorf("task %d on worker %d, want 0", task, worker)
			}
		})
		if ran != [5]int{1, 1, 1, 1, 1} {
			t.Errorf("the tasks ran %v times, want once each", ran)
		}
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	p := New(3)
	defer p.Close()
	job := func(int, int) {}
	if allocations := pooltest.AllocsPerRun(100, func() { p.Run(16, job) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestOwnerAndHelperClaimFromOppositeEnds(t *testing.T) {
	var s share
	s.deal(5, 8)
	for i, want := range []int{5, 7, 6} {
		if task, ok := s.claim(i%2 == 0); !ok || task != want {
			t.Errorf("claim %d got %d, %v; want %d", i, task, ok, want)
		}
	}
	if _, ok := s.claim(false); ok {
		t.Error("claimed from an empty share")
	}
}

func BenchmarkBarrier(b *testing.B) {
	p := New(2)
	defer p.Close()
	p.Hold(true)
	for b.Loop() {
		p.Run(2, func(int, int) {})
	}
}
