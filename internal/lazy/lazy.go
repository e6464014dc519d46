// Package lazy lets concurrent readers share a result that is worked out on first use.
package lazy

import (
	"sync"
	"sync/atomic"
)

// Guard guards something that is worked out when it is first read after a change, so that a program
// which never reads it pays nothing. Readers may be concurrent; invalidate is for the one writer.
type Guard struct {
	Current atomic.Bool
	Lock    sync.Mutex
}

// Invalidate makes the next Ensure refresh.
func (l *Guard) Invalidate() {
	if l.Current.Load() {
		l.Current.Store(false)
	}
}

// Ensure calls refresh unless it has been called since the last change.
func (l *Guard) Ensure(refresh func()) {
	if l.Current.Load() {
		return
	}
	l.Lock.Lock()
	defer l.Lock.Unlock()
	if !l.Current.Load() {
		refresh()
		l.Current.Store(true)
	}
}
