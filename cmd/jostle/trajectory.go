package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/jostle/jostle/picture"
	"github.com/jostle/jostle/scene"
)

// frameWriter saves the state of a simulation.
type frameWriter interface {
	WriteFrame(*scene.Simulation) error
}

// recording is a file of frames. Its errors name the file.
type recording struct {
	frames frameWriter
	file   *outputFile
	next   int // The file has the frames before this step already.
}

func (r *recording) WriteFrame(sim *scene.Simulation) error {
	if err := r.frames.WriteFrame(sim); err != nil {
		return writeError(r.file.path, err)
	}
	return nil
}

// Finish gives a picture the end of the run, which --every may have passed over. Other writers need none.
func (r *recording) Finish(sim *scene.Simulation) error {
	if picture, ok := r.frames.(interface{ Finish(*scene.Simulation) error }); ok {
		if err := picture.Finish(sim); err != nil {
			return writeError(r.file.path, err)
		}
	}
	return nil
}

// pictureFlags shape the picture that --out may ask for.
type pictureFlags struct {
	Size picture.Size `placeholder:"WxH" help:"Pixels of a .png or .gif: WxH, or the longer side alone; at most 4096 (default: 960)."`
}

// openTrajectory returns the recording for the extension of --out. every is nil if the format may choose.
func (f pictureFlags) openTrajectory(files *outputs, path string, every *int) (*recording, error) {
	file, err := files.open("out", path)
	if err != nil {
		return nil, err
	}
	r := &recording{file: file}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		r.frames = scene.NewCSVWriter(file)
	case ".xyz":
		r.frames = scene.NewXYZWriter(file)
	case ".txt":
		r.frames = scene.NewPedPyWriter(file, valueOr(every, defaultSaveEvery))
	case ".png":
		r.frames = picture.NewPNG(file, f.Size)
	case ".gif":
		r.frames = picture.NewGIF(file, f.Size, every != nil)
	default:
		return nil, fmt.Errorf("--out %s: unknown format, want the extension .csv, .xyz, .txt, .png or .gif", path)
	}
	return r, nil
}

// openRecordings returns those that --out and --contacts ask for.
func (c *runCommand) openRecordings(files *outputs) (recordings []*recording, _ error) {
	if c.Out != "" {
		trajectory, err := c.openTrajectory(files, c.Out, c.Every)
		if err != nil {
			return nil, err
		}
		recordings = append(recordings, trajectory)
	}
	if c.Contacts != "" {
		file, err := files.open("contacts", c.Contacts)
		if err != nil {
			return nil, err
		}
		recordings = append(recordings, &recording{frames: scene.NewContactsWriter(file), file: file})
	}
	return recordings, nil
}
