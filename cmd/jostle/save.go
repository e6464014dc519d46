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
	s, opts, err := c.resolve()
	if err != nil {
		return err
	}
	var files outputs
	defer files.discard()
	file, err := files.create(c.Out)
	if err != nil {
		return err
	}
	sim, err := s.Start(opts)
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
