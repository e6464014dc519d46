package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/physics"
)

const handleSize = 8

func saveBody(out *wire.Writer, body physics.Body) {
	_, _ = body.AppendBinary(out.Next(handleSize)[:0]) // which never fails
}

// loadBody needs no check against the world: a crowd always allows for a body that has gone.
func loadBody(in *wire.Reader) (body physics.Body) {
	in.Require(body.UnmarshalBinary(in.Next(handleSize)) == nil && body != physics.Body{}, "a body was never alive")
	return body
}

// singles lists the fields of an agent that are saved as float32.
func (a *agent) singles() [8]*float32 {
	return [...]*float32{&a.wanted.x, &a.wanted.y, &a.heading.x, &a.heading.y, &a.push, &a.headingNoise, &a.stalled, &a.best}
}

func (s *state) saveAgents(out *wire.Writer) {
	out.Section("AGNT")
	out.Len(s.count)
	for a := range s.byIndex {
		saveBody(out, a.body)
		out.F64(a.radius, a.speed, a.start)
		for _, x := range a.singles() {
			out.U32(math.Float32bits(*x))
		}
		out.U32(a.moves)
		out.Len(int(a.goal))
		out.Bool(a.settled)
	}
}

// isValid reports whether an agent's numbers are possible. It refuses -0 where clamp would take that for the least
// of all numbers.
func (a *agent) isValid(in *space) bool {
	const wildest = 10 // radians of heading noise
	upTo := func(x, high float64) bool { return !math.Signbit(x) && x <= high }
	fastest := in.metres(5 * maxSpeed) // above the mean and 3.5 deviations
	return upTo(a.speed, fastest) && upTo(float64(a.push), 1) && a.wanted.toVec().Len() <= 4*fastest && a.heading.toVec().Len() <= 4 &&
		math.Abs(float64(a.headingNoise)) <= wildest && upTo(float64(a.stalled), maxTime) && a.best >= 0 && a.best <= math.MaxFloat32
}

// loadAgents reads the agents. Size is that of the snapshot. It bounds a body's index, since the world spends 4
// bytes or more on each.
func (s *state) loadAgents(in *wire.Reader, size int) {
	s.reset()
	for range in.Count(73) {
		a := agent{
			body: loadBody(in), radius: in.Between(s.space.metres(minRadius), s.widest),
			speed: in.F64(), start: in.Between(0, 2*maxTime),
		}
		for _, x := range a.singles() {
			*x = math.Float32frombits(in.U32())
		}
		a.moves, a.goal, a.settled = in.U32(), uint16(in.Index(len(s.goals))), in.Bool()
		in.Require(a.isValid(&s.space) && s.isFollowable(a.goal), "an agent's state is impossible")
		if s.floor != nil {
			a.clearance = s.floor.clearanceFor(a.radius)
		}
		index := a.body.Index()
		if !in.Require(index >= len(s.slots) && index < size/4, "an agent's body is out of order") {
			return
		}
		s.insert(a)
	}
}

// isFollowable reports whether an agent can have the goal in a slot.
func (s *state) isFollowable(slot goalSlot) bool {
	return slot == 0 || s.goals[slot].id != 0 && s.goals[slot].kind != fork
}

// saveJourneys saves the end of each pause, and who stands in each line.
func (s *state) saveJourneys(out *wire.Writer) {
	out.Section("TRIP")
	for a := range s.byIndex {
		if s.goals[a.goal].kind == pause {
			out.F64(a.until)
		}
	}
	for slot := range s.goals {
		if q := &s.goals[slot].queue; q.line != nil {
			out.Bool(q.serving)
			out.F64(q.until)
			out.Len(len(q.members))
			for _, body := range q.members {
				saveBody(out, body)
				a := s.ofBody(body.Index())
				out.Bool(a != nil && a.body == body && int(a.goal) == slot && a.place != 0)
			}
		}
	}
}

func (s *state) loadJourneys(in *wire.Reader) {
	for a := range s.byIndex {
		if s.goals[a.goal].kind == pause {
			a.until = in.Between(0, 3*maxTime)
		}
	}
	for slot := range s.goals {
		q := &s.goals[slot].queue
		if q.line == nil {
			continue
		}
		q.serving, q.until = in.Bool(), in.Between(0, 3*maxTime)
		for i := range in.Count(handleSize + 1) {
			body := loadBody(in)
			if q.members = append(q.members, body); !in.Bool() {
				continue
			}
			a := s.ofBody(body.Index())
			if in.Require(a != nil && a.body == body && int(a.goal) == slot && a.place == 0 && i < maxQueue &&
				float64(a.best) <= 2*q.length(), "a line holds someone who is not in it") {
				a.place = uint16(i + 1)
			}
		}
		in.Require(!q.serving || len(q.members) > 0, "a counter serves nobody")
	}
}

func (s *state) saveSources(out *wire.Writer) {
	out.Section("SRCS")
	out.Len(len(s.sources))
	for i := range s.sources {
		from, def := &s.sources[i], &s.sources[i].agent
		saveArea(out, from.Area)
		out.F64(from.rate, from.owed, def.Radius, def.Speed, def.SpeedDeviation, def.Delay, def.Push, def.Mass)
		out.U64(def.UserData)
		out.Len(int(from.goal))
		out.U32(uint32(from.left))
	}
}

func (s *state) loadSources(in *wire.Reader) {
	s.sources = s.sources[:0]
	for range in.Count(84) {
		from := source{zone: loadZone(in), rate: in.Between(0, maxRate), owed: in.Between(-1, maxRate*maxTime)}
		def := &from.agent
		in.F64s(&def.Radius, &def.Speed, &def.SpeedDeviation, &def.Delay, &def.Push, &def.Mass)
		def.UserData, from.goal, from.left = in.U64(), goalSlot(in.Index(len(s.goals))), int(int32(in.U32()))
		def.Goal = s.goals[from.goal].id
		in.Require(from.left >= -1 && (from.goal == 0 || def.Goal != 0), "a source is impossible")
		s.sources = append(s.sources, from)
	}
}

func saveDistribution(out *wire.Writer, d *Distribution) {
	out.U8(uint8(d.Kind))
	out.F64(d.Mean, d.Deviation, d.Min, d.Max)
}

func loadDistribution(in *wire.Reader) Distribution {
	return Distribution{DistributionKind(in.U8()), in.F64(), in.F64(), in.F64(), in.F64()}
}

func (s *state) savePopulations(out *wire.Writer) {
	out.Section("POPS")
	out.Len(s.issued.sources)
	for i := range s.sources {
		from := &s.sources[i]
		out.Len(from.id)
		out.U64(uint64(from.draws))
		saveDistribution(out, &from.agent.Speeds)
		saveDistribution(out, &from.agent.Radii)
		saveDistribution(out, &from.agent.Delays)
	}
}

func (s *state) loadPopulations(in *wire.Reader) {
	list := startNumbering(in, &s.issued.sources)
	for i := range s.sources {
		from := &s.sources[i]
		from.numbered, from.draws = list.read(in), random(in.U64())
		from.agent.Speeds, from.agent.Radii, from.agent.Delays = loadDistribution(in), loadDistribution(in), loadDistribution(in)
		s.checkSource(in, from)
	}
}

func (s *state) checkSource(in *wire.Reader, from *source) {
	resolved, err := s.space.resolve(from.agent)
	check(in, err)
	in.Require(resolved == from.agent, "a source is impossible")
}
