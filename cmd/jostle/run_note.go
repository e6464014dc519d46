package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jostle/jostle/picture"
	"github.com/jostle/jostle/scene"
)

// runNote is what the command keeps in a checkpoint's Note.
type runNote struct {
	Step    int          `json:"step"` // The viewer may have stepped on with the note unchanged.
	End     int          `json:"end"`  // The step at which the run is to stop.
	Outputs []outputNote `json:"outputs,omitempty"`
}

// outputNote is how far an output had come.
type outputNote struct {
	Flag string `json:"flag"`
	Name string `json:"name"` // Without its folder, since a job may be moved.
	extent
	Bookmark string `json:"bookmark,omitempty"` // Empty for an animation, which cannot be continued.
}

// readNote returns the zero note unless the command itself wrote this checkpoint.
func readNote(sim *scene.Simulation) (note runNote) {
	if json.Unmarshal([]byte(sim.Note), &note) != nil || note.Step != sim.Steps() {
		return runNote{}
	}
	return note
}

// publish puts the frames so far in their files, and notes that in the simulation. It comes before the checkpoint,
// so that whenever the process is killed the files hold all that the last checkpoint counts on.
func publish(sim *scene.Simulation, end int, recordings []*recording, isLast bool) error {
	note := runNote{Step: sim.Steps(), End: end}
	for _, r := range recordings {
		output := outputNote{Flag: r.file.flag, Name: filepath.Base(r.file.path), extent: r.file.written}
		writer, resumable := r.frames.(scene.ResumableWriter)
		if _, animated := r.frames.(*picture.GIF); !r.file.isPlain() || !resumable && (!animated || !isLast) {
			continue
		}
		if resumable {
			output.Bookmark = writer.Bookmark()
		}
		if err := r.file.publish(); err != nil {
			return writeError(r.file.path, err)
		}
		note.Outputs = append(note.Outputs, output)
	}
	text, err := json.Marshal(note)
	sim.Note = string(text)
	return err
}

// continueOutput makes a recording go on in the file that the checkpoint's run was writing, if that is the one at its path.
// It knows the file by its content. It refuses to replace one that has only the name, since no run will write its frames again.
func (n runNote) continueOutput(r *recording) error {
	f := r.file
	i := slices.IndexFunc(n.Outputs, func(o outputNote) bool {
		return o.Flag == f.flag && strings.EqualFold(filepath.Ext(o.Name), filepath.Ext(f.path))
	})
	if i < 0 || !f.isPlain() {
		return nil
	}
	noted := n.Outputs[i]
	found, err := copyStart(io.Discard, f.path, noted.Length)
	refusal := func(cause error) error {
		return fmt.Errorf("cannot go on in %s, since %w: give --%s another name, or remove the file", f.path, cause, f.flag)
	}
	writer, resumable := r.frames.(scene.ResumableWriter)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return readError(f.path, err)
	case found != noted.extent && strings.EqualFold(noted.Name, filepath.Base(f.path)):
		return refusal(errors.New("it has changed after the checkpoint"))
	case found != noted.extent:
		return nil
	case !resumable:
		return refusal(errors.New("it is a finished animation"))
	}
	if err := writer.Continue(noted.Bookmark); err != nil {
		return refusal(err)
	}
	// What a killed run wrote after its last checkpoint is left out, and written again.
	if _, err := copyStart(f, f.path, noted.Length); err != nil {
		return writeError(f.path, err)
	}
	r.next = n.Step + 1
	return nil
}

// copyStart copies up to so many bytes of a file, and returns their extent.
func copyStart(to io.Writer, path string, length int64) (copied extent, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return copied, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	_, err = io.Copy(io.MultiWriter(to, &copied), io.LimitReader(file, length))
	return copied, err
}
