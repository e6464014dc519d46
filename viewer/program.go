package viewer

import (
	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/physics"
)

// program joins a hub to the steps that a user's own loop takes. It belongs to that loop's goroutine.
type program struct {
	hub     *hub
	exhibit *exhibit
	begun   bool // the hub saw the step under way begin
}

func (p *program) attach(world *physics.World, opts Options) {
	p.detach()
	p.exhibit = &exhibit{subject: subject{world: world}, Options: opts}
	bridge.Of(world).SetObserver(p)
	p.hub.show(p.exhibit)
}

func (p *program) detach() {
	if p.exhibit == nil {
		return
	}
	if engine := bridge.Of(p.exhibit.world); engine.Observer() == p {
		engine.SetObserver(nil)
	}
}

func (p *program) BeforeStep(layer bridge.Layer) {
	switch layer := layer.(type) {
	case *crowd.Crowd:
		p.exhibit.crowd, p.exhibit.fluid = layer, nil
	case *fluid.Fluid:
		p.exhibit.crowd, p.exhibit.fluid = nil, layer
	}
	if p.begun = p.hub.wanted.Load(); !p.begun {
		return
	}
	if p.exhibit.steps == 0 {
		p.hold()
	}
	p.hub.beginStep()
}

// AfterStep is where the program pauses, so that the page shows just what the program sees when Step returns.
func (p *program) AfterStep(dt float64, err error) {
	if err == nil {
		p.exhibit.steps, p.exhibit.dt = p.exhibit.steps+1, dt
	}
	if p.begun {
		p.hub.endStep(err)
		p.hold()
	}
}

// hold serves the tabs, and returns once the program may go on.
func (p *program) hold() {
	for !p.hub.isClosed() {
		if p.hub.attend(); p.hub.mayStep() {
			return
		}
		p.hub.sleep()
	}
	p.detach()
	p.hub.forget()
}

func (p *program) sync() {
	if p.hub.wanted.Load() && !p.hub.isClosed() {
		p.hub.touch()
		p.hub.attend()
	}
}

func (p *program) finish() {
	p.hub.finish()
	p.hold()
}
