package viewer

import (
	"errors"
	"fmt"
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

// stamp is zero for a file that is missing, and for a pipe, which cannot be read twice.
type stamp struct{ size, modified int64 }

func watchFiles(files []string) fileWatch {
	now := stampsOf(files)
	return fileWatch{files: files, loaded: now, polled: now}
}

func stampsOf(files []string) []stamp {
	stamps := make([]stamp, len(files))
	for i, name := range files {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			stamps[i] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}

// wasSaved reports each change once, when it has held for a whole interval: a file that is half written is no mistake.
func (w *fileWatch) wasSaved() bool {
	if time.Since(w.polledAt) < pollInterval {
		return false
	}
	before := w.polled
	w.polled, w.polledAt = stampsOf(w.files), time.Now()
	if !slices.Equal(w.polled, before) || slices.Equal(w.polled, w.loaded) {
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
				text += fmt.Sprintf("\n%d | %.*s", mistake.Line, longest, strings.TrimSpace(lines[mistake.Line-1]))
			}
		}
	}
	return text + "\nThe last good version is still running. Save again to retry."
}
