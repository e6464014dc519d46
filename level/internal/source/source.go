// Package source reads the files of a map from an fs.FS, within limits.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Files are the files that one map may read.
type Files struct {
	fsys fs.FS
	Budgets
}

// New returns the files of a file system, with nothing spent.
func New(fsys fs.FS) *Files { return &Files{fsys, newBudgets()} }

// File is the text of a file, with no byte-order mark.
type File struct {
	Name string
	Text []byte
}

// Resolve returns the name of the file to which another refers.
func Resolve(from, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	switch name := path.Join(path.Dir(from), reference); {
	case path.IsAbs(reference) || strings.Contains(reference, ":/"):
		return "", errors.New("the path is absolute: make it relative to the file that names it")
	case !fs.ValidPath(name):
		return "", errors.New("the path leads out of the file system that the map is read from")
	default:
		return name, nil
	}
}

// Read reads a whole file. UTF-16 with a byte-order mark becomes UTF-8.
func (f *Files) Read(name string) (File, error) {
	raw, err := f.readBytes(name)
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read it: %w", inPath.Err)
	}
	if err != nil {
		return File{}, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return File{}, err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return File{}, errors.New("the file is not text, or is UTF-32, or UTF-16 with no byte-order mark: save it as UTF-8")
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return File{}, errors.New("the file is empty")
	}
	return File{name, text}, nil
}

func (f *Files) readBytes(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // A pipe or a device might never end.
		return nil, errors.New("it is not a regular file")
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	raw, err := io.ReadAll(io.LimitReader(file, f.Bytes.limit-f.Bytes.spent+1))
	if err != nil {
		return nil, err
	}
	return raw, f.Bytes.Spend(int64(len(raw)))
}
