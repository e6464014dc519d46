package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/jostle/jostle/scene"
)

type saveCommand struct {
	sceneFlags
	Out string `placeholder:"FILE" help:"Where to write it (default: standard output)."`
}

func (c *saveCommand) Run(ctx context.Context, out console) error {
	from, err := c.open()
	if err != nil {
		return err
	}
	files := outputs{inputs: from.files}
	defer files.discard()
	file, err := files.create("out", c.Out)
	if err != nil {
		return err
	}
	sim, err := from.scene.Start(from.options)
	if err != nil {
		return err
	}
	defer sim.Close()
	err = scene.Save(cmp.Or(file, out.results), sim)
	if err != nil && file != nil && !errors.Is(err, scene.ErrUnsavable) {
		return writeError(c.Out, err)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return files.commit()
}
