package crowd

import (
	"math"

	"github.com/jostle/jostle/internal/wire"
)

// saveWalk writes the agents' claims to the way, in the order of saveAgents, and the leavers.
func (s *state) saveWalk(out *wire.Writer) {
	out.Section("WALK")
	for a := range s.byIndex {
		out.U32(uint32(a.held) | uint32(a.aside)<<8 | uint32(a.denied)<<16)
		out.U32(math.Float32bits(a.rank))
		out.U8(a.role)
	}
	out.Len(len(s.leavers))
	for i := range s.leavers {
		l := &s.leavers[i]
		out.F64(l.entry.X, l.entry.Y, l.way.X, l.way.Y, l.at.X, l.at.Y, l.velocity.X, l.velocity.Y)
		out.F64(l.right, l.left, l.end, l.mouth, l.radius, l.speed, l.until)
	}
}

// loadWalk reads what saveWalk wrote. Without the section, nobody is held up or leaving.
func (s *state) loadWalk(in *wire.Reader) {
	if s.leavers = s.leavers[:0]; in.Empty() {
		return
	}
	for a := range s.byIndex {
		times := in.U32()
		a.held, a.aside, a.denied = uint8(times), uint8(times>>8), ticks(times>>16)
		a.rank, a.role = math.Float32frombits(in.U32()), in.U8()
		in.Require(a.held <= 2*patienceTicks && a.rank >= -noRank && a.rank <= noRank && a.role <= yielding, "an agent's claim is impossible")
	}
	within := func(most float64) float64 { return in.Between(-most, most) }
	const longest = 2 // of a direction
	far, fastest := 10*maxValue, s.space.metres(20*maxSpeed)
	for range in.Count(15 * 8) {
		s.leavers = append(s.leavers, leaver{
			entry: Vec{X: within(far), Y: within(far)}, way: Vec{X: within(longest), Y: within(longest)},
			at: Vec{X: within(far), Y: within(far)}, velocity: Vec{X: within(fastest), Y: within(fastest)},
			right: within(far), left: within(far), end: within(far), mouth: within(far),
			radius: in.Between(s.space.metres(minRadius), s.widest), speed: math.Abs(in.Between(0, fastest)), until: in.Between(0, 2*maxTime),
		})
	}
}
