package picture

import (
	"image/png"
	"io"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// PNG writes a picture of a simulation's end. Under a crowd it shows the paths that the agents took.
type PNG struct {
	out     io.Writer
	size    Size
	painter *painter
	trails  trails
}

// NewPNG returns a writer of one picture to w.
func NewPNG(w io.Writer, size Size) *PNG { return &PNG{out: w, size: size} }

// WriteFrame notes the view at the first frame, and a crowd's trails at each. It writes nothing yet.
func (p *PNG) WriteFrame(sim *scene.Simulation) error {
	if p.painter == nil {
		p.painter = newPainter(sim, p.size)
	} else if sim.Crowd != nil {
		p.trails.extend(&p.painter.camera, sim.Crowd, sim.Setup.Dt)
	}
	return nil
}

// Finish writes the simulation as it is now. It keeps the first frame's view, so that a body that falls
// for ever does not shrink the rest to a dot, unless most bodies and particles have left it.
func (p *PNG) Finish(sim *scene.Simulation) error {
	if p.painter == nil || !hasArea(sim.Setup.View) && !holdsMost(p.painter.seen(), sim) {
		p.painter, p.trails = newPainter(sim, p.size), trails{}
	}
	return png.Encode(p.out, p.painter.paint(sim, &p.trails))
}

func holdsMost(view geom.AABB, sim *scene.Simulation) bool {
	var batch physics.Batch
	sim.World.ReadAll(&batch, physics.Positions)
	if sim.Fluid != nil {
		p := sim.Fluid.Particles()
		for i := range p.X {
			batch.Positions = append(batch.Positions, geom.V(p.X[i], p.Y[i]))
		}
	}
	inside := 0
	for _, at := range batch.Positions {
		if view.Contains(geom.AABB{Min: at, Max: at}) {
			inside++
		}
	}
	return 2*inside >= len(batch.Positions)
}
