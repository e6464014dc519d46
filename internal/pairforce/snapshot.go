package pairforce

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// leastSize is the bytes that a force with no table takes in a snapshot.
const leastSize = 2 + 6*8 + 4

// Save writes the section PAIR, unless the world has never had a pair force.
func (s *Set) Save(out *wire.Writer) {
	if s.Handles.Indices() == 0 {
		return
	}
	out.Section("PAIR")
	out.Handles(s.Handles.Table())
	for _, l := range s.live {
		out.U8(uint8(l.Kind))
		out.Bool(l.ByGap)
		out.U64(l.Layers)
		out.U64(l.With)
		out.F64(l.MaxStep, l.Strength, l.Length, l.Range)
		out.Len(len(l.Forces))
		out.F64(l.Forces...)
	}
}

// Load reads and checks what Save wrote. The store must have its settings.
func (s *Set) Load(in wire.Reader) error {
	if in.Empty() {
		s.Handles = soa.Handles{}
		return nil
	}
	handles := s.Handles.Table()
	if in.Handles(handles, MaxForces); !in.Holds(handles.Alive, leastSize) || !in.Require(handles.Alive <= MaxForces, "there are too many pair forces") {
		return in.Close()
	}
	s.makeRoom()
	for index := range soa.Live[int32](&s.Handles) {
		l := &s.laws[index]
		d := Def{Kind: Kind(in.U8()), ByGap: in.Bool(), Layers: in.U64(), With: in.U64()}
		in.F64s(&d.MaxStep, &d.Strength, &d.Length, &d.Range)
		d.Forces = buffer.Sized(l.Forces, in.Count(8))
		for i := range d.Forces {
			d.Forces[i] = in.F64()
		}
		if in.Require(d.isWellFormed() && d.Check(s.store.Period) == nil, "a pair force is impossible") {
			l.set(&d)
		}
	}
	return in.Close()
}

// isWellFormed reports whether one of the public types could have given a definition.
func (d *Def) isWellFormed() bool {
	switch d.Kind {
	case Cohesion, SoftRepulsion:
		return d.ByGap && d.Length == 0 && len(d.Forces) == 0
	case LennardJones:
		return !d.ByGap && len(d.Forces) == 0
	}
	return d.Kind == Table && d.Strength == 0
}

// Adopt exchanges forces with a set that has loaded a snapshot.
func (s *Set) Adopt(loaded *Set) {
	buffer.Swap(&s.Handles, &loaded.Handles)
	buffer.Swap(&s.laws, &loaded.laws)
	s.listLive()
}
