package physics

import (
	"sync"
	"sync/atomic"
)

// lazy guards something that is worked out when it is first read after a change, so that a program
// which never reads it pays nothing. Readers may be concurrent; invalidate is for the one writer.
type lazy struct {
	current atomic.Bool
	lock    sync.Mutex
}

func (l *lazy) invalidate() {
	if l.current.Load() {
		l.current.Store(false)
	}
}

// ensure calls refresh unless it has been called since the last change.
func (l *lazy) ensure(refresh func()) {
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
