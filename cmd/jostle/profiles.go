package main

import (
	"io"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
)

type profileFlags struct {
	CPUProfile string `name:"cpuprofile" placeholder:"F" help:"Write a CPU profile of the timed steps."`
	MemProfile string `name:"memprofile" placeholder:"F" help:"Write a heap profile, taken after the last step."`
	Trace      string `placeholder:"F" help:"Write an execution trace of the timed steps."`
}

// profiles holds a writer for each profile that is wanted.
type profiles struct{ cpu, heap, trace io.Writer }

func (f profileFlags) openProfiles(files *outputs) (p profiles, err error) {
	if p.cpu, err = files.create("cpuprofile", f.CPUProfile); err != nil {
		return p, err
	}
	if p.heap, err = files.create("memprofile", f.MemProfile); err != nil {
		return p, err
	}
	p.trace, err = files.create("trace", f.Trace)
	return p, err
}

// around takes the profiles of the timed steps.
func (p profiles) around(timedSteps func() error) error {
	if err := p.record(timedSteps); err != nil || p.heap == nil {
		return err
	}
	runtime.GC() // A heap profile describes the last collection.
	return pprof.WriteHeapProfile(p.heap)
}

func (p profiles) record(timedSteps func() error) error {
	if p.cpu != nil {
		if err := pprof.StartCPUProfile(p.cpu); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if p.trace != nil {
		if err := trace.Start(p.trace); err != nil {
			return err
		}
		defer trace.Stop()
	}
	return timedSteps()
}
