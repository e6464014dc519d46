// Package pooltest helps to test code that runs on a pool of workers.
package pooltest

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

// AllocsPerRun is that of package testing, less the runtime's own. That function leaves one processor, and drops the others'
// spare records for blocked goroutines. A worker that goes to sleep would then allocate one, or not, as timing has it.
// So would the runtime's scavenger, when it first sets a timer.
func AllocsPerRun(runs int, f func()) float64 {
	const spares = 32
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var blocked, done sync.WaitGroup
	release := make(chan struct{})
	for range spares {
		blocked.Add(1)
		done.Go(func() {
			timer := time.AfterFunc(time.Hour, func() {})
			defer timer.Stop()
			blocked.Done()
			<-release
		})
	}
	blocked.Wait()
	close(release)
	done.Wait()
	return testing.AllocsPerRun(runs, f)
}
