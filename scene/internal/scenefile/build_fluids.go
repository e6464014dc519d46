package scenefile

import (
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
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
		func() error {
			return each(e.Emitters, func(n *nozzleEntry) error {
				_, err := s.Fluid.AddEmitter(fluid.EmitterDef{Liquid: liquid, Position: n.Position, Velocity: n.Velocity, Width: n.Width, Limit: n.Limit})
				return err
			})
		},
		func() error {
			return each(e.Drains, func(d *drainEntry) error {
				_, err := s.Fluid.AddSink(d.Region)
				return err
			})
		},
	)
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
