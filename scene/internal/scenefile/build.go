package scenefile

import (
	"maps"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/physics"
)

// Instance is a scene file as built in one world. It keeps the handles that its timed changes need.
type Instance struct {
	Crowd *crowd.Crowd // Nil unless the file has one.
	Fluid *fluid.Fluid // Likewise.

	*source
	doc        *document
	world      *physics.World
	bodyNames  map[physics.Body]string
	jointNames map[physics.Joint]string // JointName fills it in.

	listed     []physics.Body // Those of doc.Bodies.
	bodies     names[physics.Body]
	joints     names[namedJoint]
	fields     names[toggle]
	pools      names[toggle]
	pairForces names[toggle]
	sinks      names[toggle]
	emitters   names[physics.Emitter]
	nozzles    names[nozzle]
	drains     names[toggle]
	crowdParts crowdParts
	timers     timers
	toggles    []toggleState // In the order of their making.
}

// Build adds the file's contents to a world, and the names of its bodies to a map. Unless they are 0,
// bodies and seed replace the file's number of dynamic bodies and its seed.
func (f *File) Build(world *physics.World, bodyNames map[physics.Body]string, bodies int, seed uint64) (*Instance, error) {
	doc, err := f.doc.withOptions(bodies, seed)
	if err != nil {
		return nil, f.fileError(err)
	}
	s := &Instance{source: &f.source, doc: doc, world: world, bodyNames: bodyNames}
	if err := s.build(); err != nil {
		return nil, f.fileError(err)
	}
	return s, nil
}

// Encode returns the text of a scene file that builds this instance again.
func (s *Instance) Encode() []byte { return encodeDocument(s.doc) }

// names maps the names of entries to what they made. Entries may share a name.
type names[T any] map[string][]T

func (n *names[T]) add(name string, items ...T) {
	if *n == nil {
		*n = names[T]{}
	}
	if name != "" {
		(*n)[name] = append((*n)[name], items...)
	}
}

// find returns everything with a name. If there is nothing, the error points to the entry's key.
func (n names[T]) find(entry location, key, what, name string) ([]T, error) {
	items, known := n[name]
	if !known {
		return nil, entry.errorf(key, "no %s is named %q%s", what, excerpt(name), suggest(name, slices.Sorted(maps.Keys(n))))
	}
	return items, nil
}

// each calls do for every entry, and ties a failure to that entry.
func each[Entry any, P interface {
	*Entry
	wrap(error) error
}](entries []Entry, do func(P) error) error {
	for i := range entries {
		if err := do(&entries[i]); err != nil {
			return P(&entries[i]).wrap(err)
		}
	}
	return nil
}

// runStages runs the stages until one fails.
func runStages(stages ...func() error) error {
	for _, stage := range stages {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

// build fills the world. The order decides which handles are given out, so it must not change.
func (s *Instance) build() error {
	d := s.doc
	return runStages(
		s.checkStep,
		func() error { return each(d.Bodies, s.addBody) },
		s.addFills,
		func() error { return each(d.Joints, s.addJoint) },
		func() error { return each(d.Fields, s.addField) },
		func() error { return each(d.Water, s.addWater) },
		func() error { return each(d.PairForces, s.addPairForce) },
		func() error { return each(d.Emitters, s.addEmitter) },
		func() error { return each(d.Sinks, s.addSink) },
		s.addCrowd,
		s.addFluids,
		func() error { return each(d.Changes, s.addChange) },
		s.checkWatch,
	)
}

// checkStep checks "dt" by taking one step in an empty world.
func (s *Instance) checkStep() error {
	world, err := physics.NewWorld(physics.Config{Substeps: s.doc.Substeps, Workers: 1})
	if err != nil {
		return s.doc.wrap(err)
	}
	defer world.Close()
	return s.doc.wrap(world.Step(s.doc.Dt))
}

func (s *Instance) checkWatch() (err error) {
	if view := s.doc.View; view != nil && view.Watch != "" {
		_, err = s.bodies.find(view.location, "watch", "body", view.Watch)
	}
	return err
}
