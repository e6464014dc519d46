package main

import (
	"github.com/jostle/jostle/picture"
	"github.com/jostle/jostle/scene"
)

// pictureFlags shape the picture that --out may ask for.
type pictureFlags struct {
	Size picture.Size `placeholder:"WxH" help:"Pixels of a .png or .gif: WxH, or the longer side alone; at most 4096 (default: 960)."`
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
