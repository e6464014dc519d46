package physics

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/pairforce"
	"github.com/jostle/jostle/soa"
)

// PairForce is a handle to a force between neighbouring circles. The zero PairForce is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type PairForce struct{ handle soa.Handle }

// String returns the handle's index and generation.
func (f PairForce) String() string {
	return fmt.Sprintf("pair force %d/%d", f.handle.Index, f.handle.Generation)
}

// AddPairForce adds a force between every two solid circles, on different bodies, that its [PairScope] names. It acts
// along the line of their centres, across periodic sides too, and adds to contacts and to other pair forces. The world
// cuts each step into as many inner steps as the force needs.
//
// Adding, changing or removing one wakes the bodies that it names. A world holds up to 64.
func (w *World) AddPairForce(def PairForceDef) (PairForce, error) {
	added, err := w.checkedPairForce(def)
	k := check.Values{Err: cmp.Or(err, w.changeable())}
	if k.Between("the number of pair forces", float64(w.pairForces.Handles.Len()+1), 0, pairforce.MaxForces); k.Err != nil {
		return PairForce{}, k.Err
	}
	w.wakeNamedBy(&added)
	return PairForce{w.pairForces.Add(&added)}, nil
}

// SetPairForce changes a pair force.
func (w *World) SetPairForce(f PairForce, def PairForceDef) error {
	changed, err := w.checkedPairForce(def)
	if err = cmp.Or(err, w.findPairForce(f)); err != nil {
		return err
	}
	if old := w.pairForces.Def(f.handle.Index); !old.Equal(&changed) {
		w.wakeNamedBy(old)
		w.wakeNamedBy(&changed)
		w.pairForces.Change(f.handle.Index, &changed)
	}
	return nil
}

// RemovePairForce removes a pair force.
func (w *World) RemovePairForce(f PairForce) error {
	err := w.findPairForce(f)
	if err == nil {
		w.wakeNamedBy(w.pairForces.Def(f.handle.Index))
		w.pairForces.Remove(f.handle)
	}
	return err
}

// PairForces returns every pair force.
func (w *World) PairForces() iter.Seq[PairForce] {
	return func(yield func(PairForce) bool) {
		for index := range w.pairForces.Handles.Indices() {
			if handle, alive := w.pairForces.Handles.At(uint32(index)); alive && !yield(PairForce{handle}) {
				return
			}
		}
	}
}

// PairForceDef returns a pair force's definition with its default filled in, or false if the handle is stale.
func (w *World) PairForceDef(f PairForce) (PairForceDef, bool) {
	if !w.pairForces.Handles.Alive(f.handle) {
		return nil, false
	}
	return outerPairForce(w.pairForces.Def(f.handle.Index)), true
}

// PairEnergy returns the potential energy of all pair forces, where the bodies are now. That of two circles out of
// range is zero.
func (w *World) PairEnergy() (energy float64) {
	w.pairForces.Each(func(i pairforce.Interaction) { energy += i.Energy })
	return energy
}

func (w *World) findPairForce(f PairForce) error {
	if !w.pairForces.Handles.Alive(f.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, f)
	}
	return w.changeable()
}

func (w *World) wakeNamedBy(def *pairforce.Def) {
	if def.Layers == 0 || def.With == 0 {
		w.sleepers.WakeSites(0)
	} else {
		w.sleepers.WakeSites(def.Layers | def.With)
	}
}

// wakeLinked locates the circles for the pair forces of an inner step. It reports whether they woke anything.
func (w *World) wakeLinked() bool {
	if !w.pairForces.Any() {
		return false
	}
	w.pairForces.Locate(w.config.Integrator.lead(w.pace.substeps)*w.store.Env.Dt, w.sleepers.Count() > 0)
	return w.sleepers.WakeLinked()
}

// lead returns the share of an inner step, 1 - β, after which a force that is held through its substeps must be evaluated
// for the step to be symplectic. The comment of package pairforce derives it.
func (i Integrator) lead(substeps int) float64 {
	switch i {
	case SemiImplicitEuler:
		return 0.5 - 0.5/float64(substeps)
	case ExplicitEuler:
		return 0.5 + 0.5/float64(substeps)
	default:
		return 0.5
	}
}
