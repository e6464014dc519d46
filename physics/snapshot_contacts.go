package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
)

func (w *World) saveSleep(out *wire.Writer) {
	s := &w.sleepers
	out.Section("SLEP")
	out.Len(len(s.woken))
	for _, index := range s.woken {
		out.U32(uint32(index))
	}
	for index := 0; index < len(w.store.Bodies) && s.count > 0; index++ {
		if w.store.Bodies[index].Flags&store.Asleep == 0 {
			continue
		}
		out.U32(uint32(s.links[index].next))
		w.contacts.SaveParked(out, record.BodyIndex(index))
	}
}

func (s *staging) loadSleep(in wire.Reader) error {
	state := &s.sleepers
	state.count, state.woken, state.links = 0, state.woken[:0], state.links[:0]
	for range in.Count(4) {
		state.woken = append(state.woken, s.store.ReadBody(&in))
	}
	s.sleepers.marks = buffer.Sized(s.sleepers.marks, len(s.store.Bodies)) // those that follow another in its island
	clear(s.sleepers.marks)
	for index := range s.store.Bodies {
		if s.store.Bodies[index].Flags&store.Asleep == 0 || !in.OK() {
			continue
		}
		state.count++
		state.links = buffer.Extended(state.links, len(s.store.Bodies))
		link := &state.links[index]
		*link = sleeper{next: record.BodyIndex(in.Index(len(s.store.Bodies)))}
		in.Require(s.store.Bodies[link.next].Flags&store.Asleep != 0, "an island holds a body that is not asleep")
		in.Require(!s.sleepers.marks[link.next], "an island is not a ring")
		s.sleepers.marks[link.next] = true
		s.contacts.LoadParked(&in, record.BodyIndex(index))
	}
	in.Require(!in.OK() || !s.contacts.HasDuplicates(), "a contact, here or in section CONT, is listed twice")
	return in.Close()
}
