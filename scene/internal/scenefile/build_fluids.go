package scenefile

import (
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// fluidSpacing returns the finest spacing of the file's fluids.
func (d *document) fluidSpacing() float64 {
	finest := math.Inf(1)
	for i := range d.Fluids {
		finest = min(finest, d.Fluids[i].Spacing)
	}
	return finest
}

// checkFluids checks what needs no world. An area counts as the box around it, since that is what filling it costs,
// and an emitter as what it makes in one step.
func (d *document) checkFluids() error {
	spacing := d.fluidSpacing()
	var particles, work float64
	count := func(at location, key string, width, height float64) (float64, error) {
		sites := float64(max(math.Round(width/spacing), 1) * max(math.Round(height/spacing), 1))
		if particles += sites; !(particles <= maxFileParticles) {
			return 0, at.errorf(key, "at a spacing of %g it makes up to %.8g particles in all, and the limit is %d", spacing, particles, maxFileParticles)
		}
		return sites, nil
	}
	return each(d.Fluids, func(e *fluidEntry) error {
		switch {
		case d.Crowd != nil:
			return e.errorf("", `a scene cannot have both "fluids" and a "crowd", since each steps the world itself`)
		case d.Dt > maxFluidDt:
			return d.errorf("dt", "it is %g, and the most for a scene with fluids is %d", d.Dt, maxFluidDt)
		case !e.Area.isSet() && len(e.Emitters) == 0:
			return e.errorf("", `a fluid needs an "area" or "emitters"`)
		}
		err := each(e.Emitters, func(n *nozzleEntry) error {
			_, err := count(n.location, "", n.Width, n.Velocity.Len()*d.Dt)
			return err
		})
		if err != nil || !e.Area.isSet() {
			return err
		}
		polygons, err := e.Area.polygons(floorplan.AsDrawn)
		if err != nil {
			return err
		}
		size := floorplan.Bounds(polygons).Size()
		sites, err := count(e.location, "area", size.X, size.Y)
		if work += float64(sites * float64(countCorners(polygons))); err == nil && work > maxFillWork {
			return e.errorf("area", "it has too many corners to fill at a spacing of %g: simplify it", spacing)
		}
		return err
	})
}

func countCorners(polygons crowd.Area) (corners int) {
	for _, polygon := range polygons {
		corners += len(polygon.Outline)
		for _, hole := range polygon.Holes {
			corners += len(hole)
		}
	}
	return corners
}

func (s *Instance) addFluids() (err error) {
	if len(s.doc.Fluids) == 0 {
		return nil
	}
	if s.Fluid, err = fluid.New(s.world, fluid.Config{Spacing: s.doc.fluidSpacing()}); err != nil {
		return s.doc.Fluids[0].wrap(err)
	}
	return each(s.doc.Fluids, s.addLiquid)
}

func (s *Instance) addLiquid(e *fluidEntry) error {
	liquid, err := s.Fluid.AddLiquid(fluid.LiquidDef{
		Name: e.Name, Density: e.Density, Viscosity: e.Viscosity, SurfaceTension: e.SurfaceTension, Filter: e.filter(),
	})
	if err != nil {
		return err
	}
	return runStages(
		func() error { return s.fillLiquid(e, liquid) },
		func() error { return each(e.Emitters, func(n *nozzleEntry) error { return s.addNozzle(n, liquid) }) },
		func() error { return each(e.Drains, s.addDrain) },
	)
}

// nozzle is an emitter of a fluid, with the definition that it has while it is enabled.
type nozzle struct {
	id  fluid.Emitter
	def fluid.EmitterDef
}

func (s *Instance) addNozzle(e *nozzleEntry, liquid fluid.Liquid) (err error) {
	n := nozzle{def: fluid.EmitterDef{Liquid: liquid, Position: e.Position, Velocity: e.Velocity, Width: e.Width, Limit: e.Limit}}
	if n.id, err = s.Fluid.AddEmitter(n.def); err == nil && e.Disabled {
		err = s.aim(n, geom.Vec{})
	}
	s.nozzles.add(e.Name, n)
	return err
}

// aim shuts a nozzle by a velocity of zero. Removing it would restart the count toward its limit.
func (s *Instance) aim(n nozzle, velocity geom.Vec) error {
	n.def.Velocity = velocity
	return s.Fluid.SetEmitter(n.id, n.def)
}

func (s *Instance) nozzleChange(e *changeEntry) (func() error, error) {
	if e.Type == "velocity" && (e.Velocity == nil || e.Spin != physics.Optional{}) {
		return nil, e.errorf("", `a nozzle takes a "velocity", and no "spin"`)
	}
	nozzles, err := s.nozzles.find(e.location, "nozzle", "nozzle", e.Nozzle)
	return toAll(nozzles, func(n nozzle) error {
		switch e.Type {
		case "disable":
			return s.aim(n, geom.Vec{})
		case "enable":
			return s.aim(n, n.def.Velocity)
		}
		return s.aim(n, *e.Velocity)
	}), err
}

func (s *Instance) addDrain(e *drainEntry) error {
	set := newToggle(s, func() (fluid.Sink, error) { return s.Fluid.AddSink(e.Region) }, s.Fluid.RemoveSink)
	s.drains.add(e.Name, set)
	return set(!e.Disabled)
}

func (s *Instance) fillLiquid(e *fluidEntry, liquid fluid.Liquid) error {
	if !e.Area.isSet() {
		return nil
	}
	polygons, err := e.Area.polygons(floorplan.AsDrawn)
	if err != nil {
		return err
	}
	made, err := s.Fluid.Fill(fluid.FillDef{Liquid: liquid, Region: floorplan.Bounds(polygons), Inside: polygons.Contains, Velocity: e.Velocity})
	if err == nil && made == 0 {
		return e.errorf("area", "it has no room for a particle at a spacing of %g: it is too small, or shapes or other fluids fill it", s.Fluid.Spacing())
	}
	return err
}
