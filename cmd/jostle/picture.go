package main

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/jostle/jostle/internal/render"
	"github.com/jostle/jostle/scene"
)

// pictureFlags shape the picture that --out may ask for.
type pictureFlags struct {
	Size render.Size `placeholder:"WxH" help:"Pixels of a .png or .gif: WxH, or the longer side alone; at most 4096 (default: 960)."`
}

// openPicture returns the writer for a path that ends in .png or .gif.
func (f pictureFlags) openPicture(file io.Writer, path string, everyFrame bool) frameWriter {
	if strings.EqualFold(filepath.Ext(path), ".gif") {
		return render.NewGIF(file, f.Size, everyFrame)
	}
	return render.NewPNG(file, f.Size)
}

// finishPicture gives a picture the end of the run, which --every may have passed over. Other writers need none.
func finishPicture(frames frameWriter, sim *scene.Simulation, path string) error {
	if picture, ok := frames.(interface{ Finish(*scene.Simulation) error }); ok {
		if err := picture.Finish(sim); err != nil {
			return writeError(path, err)
		}
	}
	return nil
}
