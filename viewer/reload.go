package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jostle/jostle/scene"
)

// fileWatch polls some files by name, which also catches an editor that saves by renaming a new file over the old.
type fileWatch struct {
	files    []string
	loaded   []stamp // as they were last read
	polled   []stamp // as they were last seen
	polledAt time.Time
	mistake  string // that the last reading found
}

const pollInterval = 150 * time.Millisecond

// stamp is nil for a file that is missing, and for a pipe, which cannot be read twice.
type stamp fs.FileInfo

func stampOf(name string) stamp {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

// sameStamp also tells a new file from the old one whose size and time it has, as after rsync or on a disk with a coarse clock.
func sameStamp(a, b stamp) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// follow turns to another list of files. Those that it had keep their stamps, so a save during the reading is not missed.
func (w *fileWatch) follow(files []string) {
	stamps := make([]stamp, len(files))
	for i, name := range files {
		if known := slices.Index(w.files, name); known >= 0 {
			stamps[i] = w.loaded[known]
		} else {
			stamps[i] = stampOf(name)
		}
	}
	w.files, w.loaded, w.polled = files, stamps, stamps
}

// wasSaved reports each change once, when it has held for a whole interval: a file that is half written is no mistake.
func (w *fileWatch) wasSaved() bool {
	if time.Since(w.polledAt) < pollInterval {
		return false
	}
	before := w.polled
	w.polled, w.polledAt = make([]stamp, len(w.files)), time.Now()
	for i, name := range w.files {
		w.polled[i] = stampOf(name)
	}
	if !slices.EqualFunc(w.polled, before, sameStamp) || slices.EqualFunc(w.polled, w.loaded, sameStamp) {
		return false
	}
	w.loaded = w.polled
	return true
}

// explain adds to a mistake in one of the files the line that it is on.
func explain(err error, files []string) string {
	const longest = 160 // characters
	text := err.Error()
	if mistake, ok := errors.AsType[*scene.FileError](err); ok && mistake.Line > 0 {
		for _, name := range files {
			if filepath.Base(name) != filepath.Base(mistake.File) {
				continue
			}
			content, _ := os.ReadFile(name) // If it has gone, the error stands alone.
			if lines := strings.Split(string(content), "\n"); mistake.Line <= len(lines) {
				// A line with a zero byte is in UTF-16.
				if line := strings.TrimSpace(lines[mistake.Line-1]); line != "" && !strings.Contains(line, "\x00") {
					text += fmt.Sprintf("\n%d | %.*s", mistake.Line, longest, line)
				}
			}
		}
	}
	return text + "\nThe last good version is still running. Save again to retry."
}
