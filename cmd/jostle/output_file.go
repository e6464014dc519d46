package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// outputFile is written beside its path and then moved there, so that a command that fails leaves an existing file as it was.
type outputFile struct {
	flag, path string // As the user gave them.
	target     string // The path without links. It is empty for a device or a pipe, which must not be replaced.
	staging    string // Where the content is until it is moved to the target.

	file    *os.File
	buffer  *bufio.Writer // Remembers a failed write, which the profilers would not report.
	written extent
}

// extent identifies the start of a file.
type extent struct {
	Length   int64  `json:"length"`
	Checksum uint32 `json:"crc32"`
}

func (e *extent) Write(data []byte) (int, error) {
	e.Length, e.Checksum = e.Length+int64(len(data)), crc32.Update(e.Checksum, crc32.IEEETable, data)
	return len(data), nil
}

func openOutput(flag, path string) (*outputFile, error) {
	f := &outputFile{flag: flag, path: path, target: path}
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !existing.Mode().IsRegular():
		f.target = ""
		return f, f.start(path, 0)
	default:
		if f.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	dir, _ := filepath.Split(f.target) // Cleaning would misread ".." after a link.
	f.staging = dir + ".jostle-" + rand.Text() + ".tmp"
	if err = f.start(f.staging, os.O_CREATE|os.O_EXCL); err == nil && existing != nil {
		_ = f.file.Chmod(existing.Mode().Perm()) // Not every file system has permissions.
	}
	return f, err
}

func (f *outputFile) start(name string, flags int) (err error) {
	f.file, err = os.OpenFile(name, os.O_WRONLY|flags, 0o666)
	f.buffer = bufio.NewWriterSize(f.file, 1<<16)
	return err
}

func (f *outputFile) Write(data []byte) (int, error) {
	_, _ = f.written.Write(data) // which never fails
	return f.buffer.Write(data)
}

func (f *outputFile) isPlain() bool { return f.target != "" }

// sync makes what has been written outlast a loss of power.
func (f *outputFile) sync() error {
	if err := f.buffer.Flush(); err != nil {
		return err
	}
	return f.file.Sync()
}

// publish puts what has been written at the path, and goes on writing there. If it cannot be moved yet, commit tries again.
func (f *outputFile) publish() error {
	if err := f.sync(); err != nil || f.staging == "" {
		return err
	}
	if err := f.close(); err != nil { // Windows moves no open file.
		return err
	}
	if f.moveIntoPlace() != nil {
		return f.start(f.staging, os.O_APPEND)
	}
	return f.start(f.target, os.O_APPEND)
}

func (f *outputFile) close() error {
	if err := f.buffer.Flush(); err != nil {
		return err
	}
	return f.file.Close()
}

func (f *outputFile) moveIntoPlace() (err error) {
	if f.staging != "" {
		if err = os.Rename(f.staging, f.target); err == nil {
			f.staging = ""
		}
	}
	return err
}

// keepAside gives the staging file a free name such as results-2.csv, and returns where the content is.
func (f *outputFile) keepAside() string {
	ext := filepath.Ext(f.target)
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(f.target, ext), n, ext)
		if _, err := os.Lstat(name); err == nil {
			continue
		}
		if os.Rename(f.staging, name) != nil {
			return f.staging
		}
		return name
	}
}

func (f *outputFile) discard() {
	_ = f.close()
	if f.staging != "" {
		_ = os.Remove(f.staging)
	}
}

// writeError names the path that the user gave, not the staging file.
func writeError(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
