package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// outputs are the files that a command writes. Each is written beside its path and moved there by
// commit, so that a command that fails leaves existing files as they were.
type outputs []*outputFile

type outputFile struct {
	path   string
	file   *os.File
	buffer *bufio.Writer // Remembers a failed write, which the profilers would not report.
	staged bool          // False for a device or a pipe, which must not be replaced.
}

// create starts the file at path. An empty path gives a nil writer.
func (o *outputs) create(path string) (io.Writer, error) {
	if path == "" {
		return nil, nil
	}
	// A closed standard output must now be an error, and not a sudden end that leaves the staging file.
	signal.Ignore(syscall.SIGPIPE)
	f, err := openOutput(path)
	if err != nil {
		return nil, writeError(path, err)
	}
	f.buffer = bufio.NewWriterSize(f.file, 1<<16)
	*o = append(*o, f)
	return f.buffer, nil
}

func openOutput(path string) (*outputFile, error) {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !existing.Mode().IsRegular():
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &outputFile{path: path, file: file}, err
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	staging := filepath.Join(filepath.Dir(path), ".jostle-"+rand.Text()+".tmp")
	file, err := os.OpenFile(staging, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // Not every file system has permissions.
	}
	return &outputFile{path: path, file: file, staged: true}, err
}

// commit finishes every file before it moves any into place.
func (o *outputs) commit() error {
	for _, f := range *o {
		if err := f.buffer.Flush(); err != nil {
			return writeError(f.path, err)
		}
		if err := f.file.Close(); err != nil {
			return writeError(f.path, err)
		}
	}
	for _, f := range *o {
		if !f.staged {
			continue
		}
		if err := os.Rename(f.file.Name(), f.path); err != nil {
			return writeError(f.path, err)
		}
	}
	*o = nil
	return nil
}

// discard removes what was not committed. The failure that led here is the one to report.
func (o *outputs) discard() {
	for _, f := range *o {
		_ = f.file.Close()
		if f.staged {
			_ = os.Remove(f.file.Name())
		}
	}
}

// writeError names the path that the user gave, not the staging file.
func writeError(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
