package trajectory

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A bookmark is what a writer remembers between frames, as JSON. With it another writer goes on in the same file.

func bookmark[State any](state State) string {
	text, _ := json.Marshal(state) // It has only flags, handles and finite numbers.
	return string(text)
}

func readBookmark[State any](text string, into *State) error {
	if json.Unmarshal([]byte(text), into) != nil {
		return errors.New("the bookmark is not of this format")
	}
	return nil
}

// Bookmark returns the writer's bookmark.
func (c *CSV) Bookmark() string { return bookmark(c.started) }

// Continue takes up a bookmark.
func (c *CSV) Continue(text string) error { return readBookmark(text, &c.started) }

// Bookmark returns the writer's bookmark.
func (c *Contacts) Bookmark() string { return bookmark(c.started) }

// Continue takes up a bookmark.
func (c *Contacts) Continue(text string) error { return readBookmark(text, &c.started) }

// Bookmark returns the writer's bookmark.
func (x *XYZ) Bookmark() string { return bookmark(x.seen) }

// Continue takes up a bookmark.
func (x *XYZ) Continue(text string) error { return readBookmark(text, &x.seen) }

type pedPyState struct {
	Every  int
	Begun  bool
	Tracks []track
	NextID int64
}

// Bookmark returns the writer's bookmark.
func (p *PedPy) Bookmark() string { return bookmark(pedPyState{p.every, p.begun, p.tracks, p.nextID}) }

// Continue takes up a bookmark. The header states the rate of frames, so that cannot change.
func (p *PedPy) Continue(text string) error {
	var state pedPyState
	if err := readBookmark(text, &state); err != nil {
		return err
	}
	if state.Every != p.every {
		return fmt.Errorf("it has a frame every %d steps, and cannot go on with one every %d", state.Every, p.every)
	}
	p.begun, p.tracks, p.nextID = state.Begun, state.Tracks, state.NextID
	return nil
}
