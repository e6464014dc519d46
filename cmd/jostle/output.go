package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// outputs are the files that a command writes. Every file is made here, so that none replaces an input or another output.
type outputs struct {
	inputs []string // The paths of all that the command has read or will read.
	files  []*outputFile
}

// create starts the file that a flag names. An empty path gives a nil writer.
func (o *outputs) create(flag, path string) (io.Writer, error) {
	if path == "" {
		return nil, nil
	}
	f, err := o.open(flag, path)
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (o *outputs) open(flag, path string) (*outputFile, error) {
	if err := o.checkFree(flag, path); err != nil {
		return nil, err
	}
	// A closed standard output must now be an error, and not a sudden end that leaves the staging file.
	signal.Ignore(syscall.SIGPIPE)
	f, err := openOutput(flag, path)
	if err != nil {
		return nil, writeError(path, err)
	}
	o.files = append(o.files, f)
	return f, nil
}

func (o *outputs) checkFree(flag, path string) error {
	for _, input := range o.inputs {
		if samePlace(path, input) {
			return fmt.Errorf("--%s %s would overwrite an input, %s", flag, path, input)
		}
	}
	for _, f := range o.files {
		if samePlace(path, f.path) {
			return fmt.Errorf("--%s and --%s are both %s", flag, f.flag, path)
		}
	}
	return nil
}

// samePlace reports whether two paths lead to one plain file, by whatever links, or would if it were made.
// Devices and pipes may be shared, since they are not replaced.
func samePlace(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && first.Mode().IsRegular() && os.SameFile(first, second)
	}
	dirA, nameA := filepath.Split(a)
	dirB, nameB := filepath.Split(b)
	first, errA = os.Stat(dirA + ".")
	second, errB = os.Stat(dirB + ".")
	return errA == nil && errB == nil && os.SameFile(first, second) && strings.EqualFold(nameA, nameB) // Many file systems ignore case.
}

// commit finishes every file before it moves any into place. One that cannot be moved is kept under another name.
func (o *outputs) commit() (failures error) {
	for _, f := range o.files {
		if err := f.close(); err != nil {
			return writeError(f.path, err)
		}
	}
	for _, f := range o.files {
		if err := f.moveIntoPlace(); err != nil {
			failures = also(failures, fmt.Errorf("%w, so its content is in %s", writeError(f.path, err), f.keepAside()))
		}
	}
	o.files = nil
	return failures
}

// discard removes what was not committed. The failure that led here is the one to report.
func (o *outputs) discard() {
	for _, f := range o.files {
		f.discard()
	}
}

// also joins two errors, either of which may be nil, on one line.
func also(first, second error) error {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return fmt.Errorf("%w; %w", first, second)
}
