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

// openTrajectory returns the writer for the extension of --out, or nil if there is nothing to save.
// every is nil if the format may choose. It refuses a path that is one of the command's inputs.
func (f pictureFlags) openTrajectory(files *outputs, path string, every *int, inputs ...string) (frameWriter, error) {
	if path == "" {
		return nil, nil
	}
	for _, input := range inputs {
		if sameFile(path, input) {
			return nil, fmt.Errorf("--out %s would overwrite an input", path)
		}
	}
	file, err := files.create(path)
	if err != nil {
		return nil, err
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return scene.NewCSVWriter(file), nil
	case ".xyz":
		return scene.NewXYZWriter(file), nil
	case ".txt":
		return scene.NewPedPyWriter(file, valueOr(every, defaultSaveEvery)), nil
	case ".png":
		return picture.NewPNG(file, f.Size), nil
	case ".gif":
		return picture.NewGIF(file, f.Size, every != nil), nil
	}
	return nil, fmt.Errorf("--out %s: unknown format, want the extension .csv, .xyz, .txt, .png or .gif", path)
}

// openContacts returns the writer for --contacts, or nil if it is not given.
func (c *runCommand) openContacts(files *outputs) (frameWriter, error) {
	switch {
	case c.Contacts == "":
		return nil, nil
	case sameFile(c.Contacts, c.Scene):
		return nil, fmt.Errorf("--contacts %s would overwrite an input", c.Contacts)
	case sameFile(c.Contacts, c.Out) || filepath.Clean(c.Contacts) == filepath.Clean(c.Out):
		return nil, fmt.Errorf("--contacts and --out are both %s", c.Contacts)
	}
	file, err := files.create(c.Contacts)
	return scene.NewContactsWriter(file), err
}
