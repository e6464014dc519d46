// Package lazy lets concurrent readers share a result that is worked out on first use.
package lazy

import (
	"sync"
	"sync/atomic"
)

// Guard protects something that is worked out when it is first read after a change, so that a program
// which never reads it pays nothing. Readers may be concurrent; Invalidate is for the one writer.
type Guard struct {
	current atomic.Bool
	lock    sync.Mutex
}

// Invalidate makes the next Ensure refresh.
func (l *Guard) Invalidate() {
	if l.current.Load() {
		l.current.Store(false)
	}
}

// Ensure calls refresh unless it has been called since the last change.
func (l *Guard) Ensure(refresh func()) {
	if l.current.Load() {
		return
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.current.Load() {
		refresh()
		l.current.Store(true)
	}
}

// Lock keeps every refresh waiting until Unlock, for a reader that needs what a refresh would use.
func (l *Guard) Lock() { l.lock.Lock() }

// Unlock undoes Lock.
func (l *Guard) Unlock() { l.lock.Unlock() }
