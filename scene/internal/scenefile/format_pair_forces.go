package scenefile

type pairForceType string

func (pairForceType) words() []string {
	return []string{"cohesion", "soft_repulsion", "lennard_jones", "table"}
}

type pairForceEntry struct {
	location
	Type      pairForceType `key:"type" need:"*" doc:"A pair force acts between circles that are near each other, whether or not they collide."`
	Name      string        `key:"name" doc:"For changes."`
	Layers    []int         `key:"layers" range:"0..63" doc:"One circle of a pair is on some of these. By default any."`
	With      []int         `key:"with" range:"0..63" doc:"The other is on some of these. By default any."`
	MaxStep   float64       `key:"max_step" range:"+" doc:"The most seconds between evaluations. By default it follows from the force's stiffness."`
	Disabled  bool          `key:"disabled" doc:"It does nothing until a change enables it."`
	Force     float64       `key:"force" for:"cohesion" need:"*" range:"0.." doc:"The pull that parts two circles."`
	Stiffness float64       `key:"stiffness" for:"soft_repulsion" need:"*" range:"+" doc:"The force for each unit by which the gap is less than the range."`
	Range     float64       `key:"range" for:"cohesion soft_repulsion" need:"cohesion" range:"0.." doc:"The gap between surfaces at which the force has fallen to zero."`
	Epsilon   float64       `key:"epsilon" for:"lennard_jones" need:"*" range:"+" doc:"The depth of the well."`
	Sigma     float64       `key:"sigma" for:"lennard_jones" need:"*" range:"+" doc:"The distance between centres at which the potential is zero."`
	Cutoff    float64       `key:"cutoff" for:"lennard_jones" range:"+" doc:"The distance at which the force ends. By default 2.5 sigma."`
	From      float64       `key:"from" for:"table" doc:"The distance of the first entry, which also holds below it."`
	To        float64       `key:"to" for:"table" need:"*" doc:"The distance of the last entry, from which the force is zero."`
	Forces    []float64     `key:"forces" for:"table" need:"*" doc:"At least two, at even spaces. A positive one repels."`
	ByGap     bool          `key:"by_gap" for:"table" doc:"The distances are gaps between surfaces, and not between centres."`
}
