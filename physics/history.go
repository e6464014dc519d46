package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/sleep"
	"github.com/jostle/jostle/internal/store"
)

// ErrNoTick is what errors wrap when a [History] does not hold a tick.
var ErrNoTick = errors.New("the history does not hold the tick")

// History is a ring of a world's recent states, for rollback and for queries into the past. It keeps only what has moved or
// changed, so static and sleeping bodies cost it nothing. Make one with [World.KeepHistory].
//
// Its methods count as changes to the world: none may run at the same time as another call on either.
type History struct {
	world  *World
	ring   []*frame // the oldest first; those past its length are spare
	past   pastView
	loader *staging // shares the world's store

	// Scratch.
	frames    []*store.Frame
	onSleeper func(record.BodyIndex)
}

// frame is the world at one tick.
type frame struct {
	tick     int64
	outsized bool // it has room for a world that has since shrunk
	store    store.Frame
	sleep    sleep.Frame
	sensors  int
	sections []byte // of a snapshot, but for the bodies, the shapes and the sleepers
}

const maxHistory = 1 << 16

// KeepHistory returns an empty history that holds the last so many ticks that are saved in it. A world has one
// history at a time: an earlier one is emptied, and can save no more.
func (w *World) KeepHistory(ticks int) (*History, error) {
	k := check.Values{Err: w.changeable()}
	if k.Between("ticks", float64(ticks), 1, maxHistory); k.Err != nil {
		return nil, k.Err
	}
	if w.history != nil {
		w.history.Clear()
	}
	h := &History{world: w, ring: make([]*frame, ticks)}
	for i := range h.ring {
		h.ring[i] = new(frame)
	}
	h.ring, w.history = h.ring[:0], h
	h.onSleeper = func(index record.BodyIndex) { w.sleepers.Record(&h.ring[len(h.ring)-1].sleep, index) }
	return h, nil
}

// Clear forgets every tick. [World.Restore] does so too.
func (h *History) Clear() {
	if h.ring = h.ring[:0]; h.isCurrent() {
		h.world.store.EndFrames()
	}
}

func (h *History) isCurrent() bool { return h.world != nil && h.world.history == h }

// Ticks returns the oldest and the newest tick that it holds, or false if it is empty.
func (h *History) Ticks() (oldest, newest int64, ok bool) {
	if len(h.ring) == 0 {
		return 0, 0, false
	}
	return h.ring[0].tick, h.ring[len(h.ring)-1].tick, true
}

// Save notes the world's present state under a tick, which must be later than all that it holds. If the ring is full, the
// oldest is dropped. Once warm it allocates nothing.
func (h *History) Save(tick int64) error {
	var k check.Values
	if !h.isCurrent() {
		k.Fail("the history", "not its world's", "the one from the last call of KeepHistory")
	} else if _, newest, ok := h.Ticks(); ok && tick <= newest {
		k.Fail("the tick", strconv.FormatInt(tick, 10), fmt.Sprintf("one after %d, or a Rewind first", newest))
	}
	if k.Err == nil {
		k.Err = h.world.changeable()
	}
	if k.Err != nil {
		return k.Err
	}
	if oldest := h.ring[:1][0]; len(h.ring) == cap(h.ring) {
		h.ring[copy(h.ring, h.ring[1:])] = oldest
	} else {
		h.ring = h.ring[:len(h.ring)+1]
	}
	if last := len(h.ring) - 1; h.ring[last].outsized {
		h.ring[last] = new(frame)
		h.dropScratch()
	}
	w, f := h.world, h.ring[len(h.ring)-1]
	f.tick, f.sensors, f.sections = tick, w.sensors.Count(), w.appendState(f.sections[:0], false)
	h.beginFrame(f)
	return nil
}

// shrink follows the world's. The ticks that it holds keep their memory until they are dropped.
func (h *History) shrink() {
	for _, f := range h.ring {
		f.outsized = true
	}
	spare := h.ring[len(h.ring):cap(h.ring)]
	for i := range spare {
		spare[i] = new(frame)
	}
	h.dropScratch()
}

func (h *History) dropScratch() { h.past, h.loader, h.frames = pastView{}, nil, nil }

func (h *History) beginFrame(f *frame) {
	h.world.sleepers.BeginFrame(&f.sleep)
	h.world.store.BeginFrame(&f.store, h.onSleeper)
}

// placeOf returns a tick's place in the ring.
func (h *History) placeOf(tick int64) (int, bool) {
	return slices.BinarySearchFunc(h.ring, tick, func(f *frame, tick int64) int { return cmp.Compare(f.tick, tick) })
}

// find is placeOf with an error.
func (h *History) find(tick int64) (int, error) {
	at, found := h.placeOf(tick)
	switch oldest, newest, ok := h.Ticks(); {
	case found:
		return at, nil
	case ok:
		return 0, fmt.Errorf("physics: %w %d: it has some from %d to %d", ErrNoTick, tick, oldest, newest)
	default:
		return 0, fmt.Errorf("physics: %w %d: it is empty", ErrNoTick, tick)
	}
}

// since returns the store's frames from a place in the ring on.
func (h *History) since(at int) []*store.Frame {
	h.frames = h.frames[:0]
	for _, f := range h.ring[at:] {
		h.frames = append(h.frames, &f.store)
	}
	return h.frames
}

// Rewind makes the world what it was at a tick, exactly as [World.Restore] would with a snapshot from then. It drops the
// later ticks and keeps this one. If it does not hold the tick, it changes nothing and returns an error that wraps
// [ErrNoTick].
func (h *History) Rewind(tick int64) error {
	at, err := h.find(tick)
	if err != nil {
		return err
	}
	w, f := h.world, h.ring[at]
	if err = w.changeable(); err != nil {
		return err
	}
	for _, later := range slices.Backward(h.ring[at:]) {
		w.sleepers.Undo(&later.sleep, later.store.Bodies)
	}
	w.joints.UnmarkBodies()
	w.store.Rewind(h.since(at))
	if h.loader == nil || h.loader.store != w.store {
		h.loader = newStaging(w.store)
	}
	err = h.loader.loadOwn(f.sections)
	w.adoptAroundStore(&h.loader.World)
	w.contacts.AdoptAwake(h.loader.contacts)
	w.sleepers.AdoptTrends(h.loader.sleepers)
	w.sensors.AdoptCounted(h.loader.sensors, f.sensors)
	h.ring = h.ring[:at+1]
	h.beginFrame(f)
	return err
}

// loadOwn reads the sections of a frame, into owners whose store has been taken back to it already.
func (s *staging) loadOwn(data []byte) error {
	sections, err := snapshotFormat().Open(data)
	if err != nil {
		return err
	}
	s.store.Trusted = true
	defer func() { s.store.Trusted = false }()
	return s.load(sections, false)
}
