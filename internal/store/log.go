package store

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/lazy"
)

// Log lists, for one reader, the shapes that have appeared, gone, jumped, woken, fallen asleep or changed their
// traits. Motion within a step is not logged. A reader that is going to look at every shape anyway stops its log.
type Log struct {
	// Guard is stale while there is news. It is for readers that may be concurrent.
	lazy.Guard
	shapes  []ShapeIndex
	listed  []bool // by shape
	running bool
}

// Subscribe makes the store write to a log whenever that is running.
func (st *Store) Subscribe(l *Log) { st.logs = append(st.logs, l) }

func (st *Store) logShape(s ShapeIndex) {
	for _, l := range st.logs {
		l.Add(s)
	}
}

// Restart empties the log and lets it run.
func (l *Log) Restart() {
	for _, s := range l.shapes {
		l.listed[s] = false
	}
	l.shapes, l.running = l.shapes[:0], true
}

// Stop empties the log, which then ignores changes.
func (l *Log) Stop() {
	l.Restart()
	l.running = false
	l.Invalidate()
}

// Running reports whether the log has every change since the last Restart.
func (l *Log) Running() bool { return l.running }

// Add lists a shape once, if the log is running.
func (l *Log) Add(s ShapeIndex) {
	if !l.running || l.Has(s) {
		return
	}
	l.listed = buffer.Extended(l.listed, max(len(l.listed), int(s)+1))
	l.listed[s], l.shapes = true, append(l.shapes, s)
	l.Invalidate()
}

// Has reports whether a shape is listed.
func (l *Log) Has(s ShapeIndex) bool { return int(s) < len(l.listed) && l.listed[s] }

// Shapes returns the listed shapes, oldest first.
func (l *Log) Shapes() []ShapeIndex { return l.shapes }
