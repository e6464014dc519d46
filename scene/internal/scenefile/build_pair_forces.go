package scenefile

import "github.com/jostle/jostle/physics"

func (e *pairForceEntry) def() physics.PairForceDef {
	scope := physics.PairScope{Layers: layerBits(e.Layers), With: layerBits(e.With), MaxStep: e.MaxStep}
	switch e.Type {
	case "cohesion":
		return physics.Cohesion{PairScope: scope, Force: e.Force, Range: e.Range}
	case "soft_repulsion":
		return physics.SoftRepulsion{PairScope: scope, Stiffness: e.Stiffness, Range: e.Range}
	case "lennard_jones":
		return physics.LennardJones{PairScope: scope, Epsilon: e.Epsilon, Sigma: e.Sigma, Cutoff: e.Cutoff}
	default:
		return physics.ForceTable{PairScope: scope, From: e.From, To: e.To, Forces: e.Forces, ByGap: e.ByGap}
	}
}

// describePairForce undoes pairForceEntry.def.
func describePairForce(def physics.PairForceDef) (e pairForceEntry) {
	var scope physics.PairScope
	switch d := def.(type) {
	case physics.Cohesion:
		scope, e = d.PairScope, pairForceEntry{Type: "cohesion", Force: d.Force, Range: d.Range}
	case physics.SoftRepulsion:
		scope, e = d.PairScope, pairForceEntry{Type: "soft_repulsion", Stiffness: d.Stiffness, Range: d.Range}
	case physics.LennardJones:
		scope, e = d.PairScope, pairForceEntry{Type: "lennard_jones", Epsilon: d.Epsilon, Sigma: d.Sigma, Cutoff: d.Cutoff}
	case physics.ForceTable:
		scope, e = d.PairScope, pairForceEntry{Type: "table", From: d.From, To: d.To, Forces: d.Forces, ByGap: d.ByGap}
	}
	e.Layers, e.With, e.MaxStep = layerList(scope.Layers), layerList(scope.With), scope.MaxStep
	return e
}

func (s *Instance) addPairForce(e *pairForceEntry) error {
	world := s.world
	set := newToggle(s, func() (physics.PairForce, error) { return world.AddPairForce(e.def()) }, world.RemovePairForce)
	s.pairForces.add(e.Name, set)
	return set(!e.Disabled)
}
