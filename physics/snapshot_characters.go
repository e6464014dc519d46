package physics

import (
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
)

func (w *World) saveCharacters(out *wire.Writer) {
	c := &w.characters
	out.Section("CHAR")
	out.Len(len(c.bodies))
	for i := range c.bodies {
		b := &c.bodies[i]
		out.U32(uint32(b.body))
		out.U32(uint32(b.carrier))
		out.F64(b.velocity.X, b.velocity.Y, b.travel.X, b.travel.Y, b.carry.X, b.carry.Y, b.pace.X, b.pace.Y, b.skin)
		out.Bool(b.moved)
		out.U8(b.rank)
		out.Len(b.metCount)
		for _, s := range b.met[:b.metCount] {
			out.U32(uint32(s))
		}
	}
	out.Len(len(c.touches.now))
	for _, t := range c.touches.now {
		out.U32(uint32(t.pair.Low()))
		out.U32(uint32(t.pair.High()))
		out.F64(t.skin)
	}
}

func (s *staging) loadCharacters(in wire.Reader) error {
	const bodySize, touchSize = 86, 16
	c := &s.characters
	if c.bodies, c.touches.now, c.farthest = c.bodies[:0], c.touches.now[:0], 0; in.Empty() {
		return in.Close()
	}
	for i := range in.Count(bodySize) {
		b := characterBody{body: s.store.ReadBody(&in), carrier: record.BodyIndex(in.U32())}
		for _, v := range [...]*Vec{&b.velocity, &b.travel, &b.carry, &b.pace} {
			*v = V(in.Between(-tuning.MaxStateSize, tuning.MaxStateSize), in.Between(-tuning.MaxStateSize, tuning.MaxStateSize))
		}
		b.skin, b.moved, b.rank, b.metCount = in.Between(0, tuning.MaxStateSize), in.Bool(), in.U8(), in.Index(len(b.met)+1)
		for j := range b.metCount {
			b.met[j] = s.store.ReadShape(&in)
		}
		in.Require(i == 0 || c.bodies[i-1].body < b.body, "the characters are out of order")
		c.bodies = append(c.bodies, b)
		c.widen(&b)
	}
	for i := range in.Count(touchSize) {
		low, high := s.store.ReadShape(&in), s.store.ReadShape(&in)
		touch := characterTouch{contact.PairOf(low, high), in.Between(0, tuning.MaxStateSize)}
		in.Require(low < high && (i == 0 || c.touches.now[i-1].pair < touch.pair), "the characters' touches are out of order")
		c.touches.now = append(c.touches.now, touch)
	}
	return in.Close()
}
