// Package pool runs numbered tasks on a fixed set of workers, with barriers cheap enough to use
// dozens of times in a step.
package pool

import (
	"context"
	"runtime"
	"runtime/pprof"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Job does one task. The worker number, below Pool.Workers, selects scratch memory and must never
// affect a result. Bind a method to a Job once and keep it: binding it for each Run allocates.
type Job func(task, worker int)

// Stage names a part of the step in the workers' pprof labels.
type Stage int

// Pool is a set of workers, of which the goroutine that calls Run is number 0. The others start
// when first needed, spin between nearby Runs and otherwise sleep. One goroutine at a time may use it.
type Pool struct {
	workers   []worker
	stages    []string
	started   bool
	cores     int // that the process could use when the workers started
	governor  governor
	heldSince time.Time // of the first shared Run since Hold(true), or zero
	exited    sync.WaitGroup

	// Written before the shares are dealt, and read only by whoever has claimed a task.
	job      Job
	stage    Stage
	backward bool

	_       [cacheLine]byte
	round   atomic.Uint32 // counts Runs: what spinning workers watch
	closed  atomic.Bool
	held    atomic.Bool
	active  atomic.Int32 // workers that the governor allows
	_       [cacheLine]byte
	pending atomic.Int32 // tasks of this Run not yet finished
	stalled atomic.Int64 // nanoseconds for which workers were found to have been set aside
	_       [cacheLine]byte
}

// cacheLine covers processors that fetch lines in pairs.
const cacheLine = 128

type worker struct {
	share      share
	first, end int // the share as dealt
	asleep     atomic.Bool
	alarm      chan struct{}
	_          [cacheLine]byte
}

// New returns a pool of the given size, whose stages are numbered as listed.
func New(workers int, stages ...string) *Pool {
	if len(stages) == 0 {
		stages = []string{"work"}
	}
	return &Pool{workers: make([]worker, max(workers, 1)), stages: stages}
}

// Workers returns the size of the pool, the caller included.
func (p *Pool) Workers() int { return len(p.workers) }

// SetStage labels the Runs that follow.
func (p *Pool) SetStage(stage Stage) { p.stage = stage }

// Hold tells the workers that more Runs are coming, so that they stay awake through serial work
// in between. Hold(false) lets them sleep.
func (p *Pool) Hold(held bool) {
	p.held.Store(held)
	if !held && !p.heldSince.IsZero() {
		p.governor.observe(time.Since(p.heldSince), time.Duration(p.stalled.Swap(0)))
		p.active.Store(int32(p.governor.active))
		p.heldSince = time.Time{}
	}
}

// Run calls job for every task in [0, tasks) and returns when all are done. Each worker starts on
// the same stretch of tasks in every Run, where its cache is warm, and then helps the others.
// Run never waits for a worker that has no task, and takes fewer workers when cores are short.
func (p *Pool) Run(tasks int, job Job) {
	p.backward = !p.backward
	if tasks <= 1 || len(p.workers) == 1 || p.closed.Load() {
		for task := range tasks {
			job(p.inTurn(task, 0, tasks), 0)
		}
		return
	}
	if !p.started {
		p.start()
	}
	began := time.Now()
	if p.heldSince.IsZero() && p.held.Load() {
		p.heldSince = began
	}
	p.job = job
	p.pending.Store(int32(tasks))
	count := min(p.governor.active, tasks)
	for i := range count {
		w := &p.workers[i]
		w.first, w.end = i*tasks/count, (i+1)*tasks/count
		w.share.deal(w.first, w.end)
	}
	p.round.Add(1)
	p.wake(count)
	p.drain(0, nil)
	if p.pending.Load() != 0 {
		p.awaitHelpers(began)
	}
	p.job = nil // so that sleeping workers do not keep the job's world alive
}

// leastStall is a delay that only the system's scheduler would cause.
const leastStall = 300 * time.Microsecond

// awaitHelpers waits for the tasks that others have claimed. To wait far longer than its own share took counts as a stall.
func (p *Pool) awaitHelpers(began time.Time) {
	own := time.Since(began)
	for wait := Backoff(0); p.pending.Load() != 0; {
		wait.Pause()
	}
	if excess := time.Since(began) - 3*own; excess > leastStall {
		p.stalled.Add(int64(excess))
	}
}

// inTurn reverses a stretch of tasks in every other Run, so that a Run starts on what the last one
// left in the cache. Data a little larger than the cache would otherwise never be found there.
func (p *Pool) inTurn(task, first, end int) int {
	if p.backward {
		return first + end - 1 - task
	}
	return task
}

// Close stops the workers and waits for them. Later Runs use the caller alone.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.round.Add(1)
	p.wake(len(p.workers))
	p.exited.Wait()
}

func (p *Pool) start() {
	p.started, p.cores = true, min(runtime.GOMAXPROCS(0), runtime.NumCPU())
	p.governor = newGovernor(len(p.workers))
	p.active.Store(int32(len(p.workers)))
	for i := 1; i < len(p.workers); i++ {
		p.workers[i].alarm = make(chan struct{}, 1)
		labels := make([]context.Context, len(p.stages))
		for stage, name := range p.stages {
			labels[stage] = pprof.WithLabels(context.Background(),
				pprof.Labels("jostle.worker", strconv.Itoa(i), "jostle.stage", name))
		}
		p.exited.Go(func() { p.serve(i, labels) })
	}
}

func (p *Pool) wake(count int) {
	for i := 1; i < count; i++ {
		if w := &p.workers[i]; w.asleep.Load() && w.asleep.CompareAndSwap(true, false) {
			w.alarm <- struct{}{}
		}
	}
}

func (p *Pool) serve(self int, labels []context.Context) {
	for {
		round := p.round.Load()
		if p.closed.Load() {
			return
		}
		p.drain(self, labels)
		p.await(self, round)
	}
}

// Yields that a worker makes before it sleeps. One takes about a microsecond with its spinning.
const (
	idleYields = 50
	heldYields = 5000
)

// await returns when a Run later than round may have begun. A worker beyond the cores, or that the governor leaves out,
// sleeps at once, since it would spin in the place of one that has work. A gap in its spinning counts as a stall.
func (p *Pool) await(self int, round uint32) {
	spins, last := self < min(p.cores, int(p.active.Load())), time.Time{}
	for wait := Backoff(0); spins && (wait.yields() < idleYields || p.held.Load() && wait.yields() < heldYields); {
		if p.round.Load() != round {
			return
		}
		if wait.Pause(); wait%spinsPerYield == 0 {
			now := time.Now()
			if gap := now.Sub(last); !last.IsZero() && gap > leastStall && p.held.Load() {
				p.stalled.Add(int64(gap))
			}
			last = now
		}
	}
	w := &p.workers[self]
	w.asleep.Store(true)
	if p.round.Load() != round && w.asleep.CompareAndSwap(true, false) {
		return
	}
	<-w.alarm
}

// drain does tasks until none is left to claim.
func (p *Pool) drain(self int, labels []context.Context) {
	for i := range p.workers {
		w := &p.workers[(self+i)%len(p.workers)]
		share := &w.share
		done := int32(0)
		for task, ok := share.claim(i == 0); ok; task, ok = share.claim(i == 0) {
			if done == 0 && labels != nil {
				pprof.SetGoroutineLabels(labels[p.stage])
			}
			p.job(p.inTurn(task, w.first, w.end), self)
			done++
		}
		if done != 0 {
			p.pending.Add(-done)
		}
	}
}

// Backoff paces a loop that waits for another worker. Start from zero.
type Backoff int

const spinsPerYield = 2048

// Pause spins, and now and then yields in case the awaited goroutine needs this core.
func (b *Backoff) Pause() {
	*b++
	if *b%spinsPerYield == 0 {
		runtime.Gosched()
	}
}

func (b *Backoff) yields() int { return int(*b) / spinsPerYield }
