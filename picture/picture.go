// Package picture draws worlds, antialiased, for tests, reports and documentation. [Draw] returns an image
// of any physics.World. [PNG] writes the end of a scene.Simulation, and [GIF] its whole course.
//
// This package is not yet among those with a promise of compatibility: its API may change in any release.
package picture

import (
	"image"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// Options say what [Draw] shows.
type Options struct {
	Size  Size
	View  geom.AABB // The part of the world to show. The zero box fits the bodies.
	YDown bool      // Shows y growing downward.

	ForceChains bool // Draws each contact as a line, as wide as its force is large.
}

// Draw returns a picture of a world as it is now. Call it between steps.
func Draw(world *physics.World, opts Options) *image.RGBA {
	sim := &scene.Simulation{World: world, Setup: scene.Setup{View: opts.View, YDown: opts.YDown, ForceChains: opts.ForceChains}}
	return newPainter(sim, opts.Size).paint(sim, nil)
}
