package main

import (
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// These are the twins of sift, bend and gapAhead in kernel/search_look.go, with a walker in each lane.
// As there, a truth value is a sign bit.

const walkerShift = 5 // a record.Walker is 32 bytes

// looker holds what the kernels over a record.View share.
type looker struct {
	searcher
	constants *constantPool
	lanes     operand.Mem // 0, 1, 2, 3
	packings  operand.Mem // by a mask of lanes: the permutation that moves them to the front
	field     func(string) operand.Mem
}

func (s searcher) looks() {
	if reflect.TypeFor[record.Walker]().Size() != 1<<walkerShift {
		panic("a Walker has changed its size")
	}
	table := func(name string) operand.Mem {
		defer s.DataAttributes(attr.RODATA | attr.NOPTR)
		return s.StaticGlobal(name)
	}
	l := &looker{searcher: s, lanes: table("lanes")}
	for lane := range record.Width {
		s.AddDatum(8*lane, operand.U64(lane))
	}
	l.packings = table("packings")
	for mask := range 1 << record.Width {
		var from [record.Width]uint64
		for lane, kept := uint64(0), 0; lane < record.Width; lane++ {
			from[kept], kept = lane, kept+mask>>lane&1
		}
		for i, lane := range from {
			s.AddDatum(mask*vectorBytes+8*i, operand.U64(2*lane|(2*lane+1)<<32))
		}
	}
	l.constants = &constantPool{ctx: s.Context, base: table("constants"), offsets: map[uint64]int{}}
	l.sift()
	l.bend()
	l.gapAhead()
}

func (l *looker) begin(name, signature string) {
	l.Function(name)
	l.Attributes(attr.NOSPLIT)
	l.SignatureExpr(signature)
	l.field = fieldsOf[record.View](l.Load(l.Param("view"), l.GP64()))
}

// do returns the result of an instruction on a and b, in the order in which they are written in arithmetic.
func (l *looker) do(instruction func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	out := l.YMM()
	instruction(b, a, out)
	return out
}

func (l *looker) add(a, b operand.Op) reg.VecVirtual { return l.do(l.VADDPD, a, b) }
func (l *looker) sub(a, b operand.Op) reg.VecVirtual { return l.do(l.VSUBPD, a, b) }
func (l *looker) mul(a, b operand.Op) reg.VecVirtual { return l.do(l.VMULPD, a, b) }
func (l *looker) and(a, b operand.Op) reg.VecVirtual { return l.do(l.VANDPD, a, b) }

func (l *looker) abs(a operand.Op) reg.VecVirtual {
	return l.and(a, l.constants.address(math.Float64frombits(math.MaxInt64)))
}

func (l *looker) spread(m operand.Op) reg.VecVirtual {
	out := l.YMM()
	l.VPBROADCASTQ(m, out)
	return out
}

func (l *looker) read(m operand.Mem) reg.VecVirtual {
	out := l.YMM()
	l.VMOVUPD(m, out)
	return out
}

func (l *looker) constant(x float64) reg.VecVirtual { return l.read(l.constants.address(x)) }

// choose gives yes where a sign is set.
func (l *looker) choose(sign, yes, no operand.Op) reg.VecVirtual {
	out := l.YMM()
	l.VBLENDVPD(sign, yes, no, out)
	return out
}

// whole returns a general register's number in every lane.
func (l *looker) whole(r reg.Register) reg.VecVirtual {
	x := l.XMM()
	l.VMOVQ(r, x)
	return l.spread(x)
}

// pair loads 16 bytes from each of two places.
func (l *looker) pair(low, high operand.Mem) reg.VecVirtual {
	out := l.YMM()
	l.VMOVUPD(low, out.AsX())
	l.VINSERTF128(operand.U8(1), high, out, out)
	return out
}

type lanePair struct{ x, y reg.VecVirtual }

func (l *looker) spreadVec(name string) lanePair {
	return lanePair{l.spread(l.field(name)), l.spread(l.field(name).Offset(8))}
}

func (l *looker) dot(a, b lanePair) reg.VecVirtual   { return l.add(l.mul(a.x, b.x), l.mul(a.y, b.y)) }
func (l *looker) cross(a, b lanePair) reg.VecVirtual { return l.sub(l.mul(a.x, b.y), l.mul(a.y, b.x)) }

func (l *looker) zeroed() reg.GPVirtual {
	r := l.GP64()
	l.MOVQ(operand.U32(0), r)
	return r
}

func (l *looker) sift() {
	l.begin("siftAssembly", "func(view, walkers *byte)")
	walkers, run, packings := l.Load(l.Param("walkers"), l.GP64()), l.addressOf(l.field("Runs")), l.addressOf(l.packings)
	from, lead, reachSq := l.spreadVec("From"), l.spreadVec("Lead"), l.spread(l.field("RadiusSq"))
	count, runs, next, left, kept := l.zeroed(), l.GP64(), l.GP64(), l.GP64(), l.GP64()
	l.MOVQ(l.field("RunCount"), runs)
	l.Label("run")
	l.MOVLQSX(at(run), next)
	l.MOVLQSX(at(run).Offset(4), left)
	index, end := l.do(l.VPADDQ, l.whole(next), l.lanes), l.whole(left)
	l.SUBQ(next, left)
	l.SHLQ(operand.U8(walkerShift), next)
	l.ADDQ(walkers, next)

	l.Label("group")
	walker := func(lane int) operand.Mem { return at(next).Offset(lane << walkerShift) }
	even, odd := l.pair(walker(0), walker(2)), l.pair(walker(1), walker(3))
	offset := lanePair{l.sub(l.do(l.VUNPCKLPD, even, odd), from.x), l.sub(l.do(l.VUNPCKHPD, even, odd), from.y)}
	apart, near := lanePair{l.sub(offset.x, lead.x), l.sub(offset.y, lead.y)}, l.YMM()
	const lessQuietly = 0x11
	l.VCMPPD(operand.U8(lessQuietly), reachSq, l.dot(apart, apart), near)
	l.VMOVMSKPD(l.and(near, l.do(l.VPCMPGTQ, end, index)), kept.As32())
	l.SHLQ(operand.U8(5), kept)
	packing := l.read(at(packings).Idx(kept, 1))
	for i, column := range []reg.VecVirtual{offset.x, offset.y, index} {
		l.VMOVUPD(l.do(l.VPERMD, packing, column), l.field([]string{"X", "Y", "Index"}[i]).Idx(count, 8))
	}
	l.POPCNTQ(kept, kept)
	l.ADDQ(kept, count)
	l.VPADDQ(l.constants.address(math.Float64frombits(record.Width)), index, index)
	l.ADDQ(operand.U32(record.Width<<walkerShift), next)
	l.SUBQ(operand.U8(record.Width), left)
	l.JGT(operand.LabelRef("group"))

	l.ADDQ(operand.U8(8), run)
	l.DECQ(runs)
	l.JNZ(operand.LabelRef("run"))
	l.MOVQ(count, l.field("Count"))
	l.VZEROUPPER()
	l.RET()
}

// eachGroup loops over the neighbours. It gives body a column's address, and a mask of the lanes that are in use.
func (l *looker) eachGroup(body func(column func(string) operand.Mem, used reg.VecVirtual)) {
	first, left := l.zeroed(), l.do(l.VPSUBQ, l.spread(l.field("Count")), l.lanes)
	l.Label("group")
	body(func(name string) operand.Mem { return l.field(name).Idx(first, 8) }, l.do(l.VPCMPGTQ, left, l.constants.address(0)))
	l.VPSUBQ(l.constants.address(math.Float64frombits(record.Width)), left, left)
	l.ADDQ(operand.U8(record.Width), first)
	l.CMPQ(first, l.field("Count"))
	l.JLT(operand.LabelRef("group"))
}

// traits gathers the headings and radii of four walkers.
func (l *looker) traits(walkers reg.Register, indices operand.Mem) (heading lanePair, radius reg.VecVirtual) {
	var rows [record.Width]reg.VecVirtual
	for lane := range rows {
		offset := l.GP64()
		l.MOVQ(indices.Offset(8*lane), offset)
		l.SHLQ(operand.U8(walkerShift), offset)
		rows[lane] = l.XMM()
		l.VMOVUPS(fieldsOf[record.Walker](walkers)("HeadingX").Idx(offset, 1), rows[lane])
	}
	mix := func(instruction func(...operand.Op), a, b reg.VecVirtual) reg.VecVirtual {
		out := l.XMM()
		instruction(b, a, out)
		return out
	}
	widen := func(x reg.VecVirtual) reg.VecVirtual {
		out := l.YMM()
		l.VCVTPS2PD(x, out)
		return out
	}
	radius = widen(mix(l.VUNPCKLPD, mix(l.VUNPCKHPS, rows[0], rows[1]), mix(l.VUNPCKHPS, rows[2], rows[3])))
	low, high := mix(l.VUNPCKLPS, rows[0], rows[1]), mix(l.VUNPCKLPS, rows[2], rows[3])
	return lanePair{widen(mix(l.VUNPCKLPD, low, high)), widen(mix(l.VUNPCKHPD, low, high))}, radius
}

// accumulate adds the lanes of x and of y, in their order, to the two halves of a sum.
func (l *looker) accumulate(sum, x, y reg.VecVirtual) {
	even, odd := l.do(l.VUNPCKLPD, x, y), l.do(l.VUNPCKHPD, x, y)
	l.VADDPD(even.AsX(), sum, sum)
	l.VADDPD(odd.AsX(), sum, sum)
	for _, lanes := range []reg.VecVirtual{even, odd} {
		l.VEXTRACTF128(operand.U8(1), lanes, lanes.AsX())
		l.VADDPD(lanes.AsX(), sum, sum)
	}
}

func (l *looker) bend() {
	l.begin("bendAssembly", "func(view, walkers *byte)")
	walkers, route := l.Load(l.Param("walkers"), l.GP64()), l.spreadVec("Direction")
	model := func(name string) reg.VecVirtual {
		return l.spread(fieldsOf[record.Avoidance](l.field("Model").Base)(name).Offset(l.field("Model").Disp))
	}
	away, sidestep, zero := l.XMM(), l.XMM(), l.constant(0)
	l.VMOVAPD(zero.AsX(), away)
	l.VMOVAPD(zero.AsX(), sidestep)
	l.eachGroup(func(column func(string) operand.Mem, used reg.VecVirtual) {
		heading, radius := l.traits(walkers, column("Index"))
		heeded := l.sub(l.dot(route, heading), model("Oncoming"))
		offset, distance := lanePair{l.read(column("X")), l.read(column("Y"))}, l.YMM()
		l.VSQRTPD(l.dot(offset, offset), distance)
		width := l.add(l.spread(l.field("Radius")), radius)
		gap := l.sub(distance, width)
		l.VMOVUPD(gap, column("Gap"))
		l.VMOVUPD(width, column("Width"))
		decay := l.sub(l.constant(1), l.mul(l.mul(gap, model("PerRange")), l.constants.address(1.0/16)))
		decay = l.do(l.VMAXPD, decay, zero)
		for range 4 {
			decay = l.mul(decay, decay)
		}
		weight := l.do(l.VDIVPD, decay, l.add(distance, l.constants.address(record.Tiny)))
		l.accumulate(away, l.and(used, l.mul(offset.x, weight)), l.and(used, l.mul(offset.y, weight)))

		left, nearness := l.cross(route, offset), l.sub(model("Ahead"), gap)
		along := l.dot(route, offset)
		ahead := l.and(used, l.sub(l.constant(record.Tiny), along))
		crowding := l.choose(ahead, l.mul(along, weight), zero)
		heeded = l.and(heeded, ahead)
		heeded = l.and(heeded, l.sub(l.sub(l.abs(left), width), model("Aside")))
		side := l.and(l.add(left, model("Bias")), l.constants.address(math.Copysign(0, -1)))
		l.accumulate(sidestep, l.choose(l.do(l.VANDNPD, nearness, heeded), l.do(l.VORPD, nearness, side), zero), crowding)
	})
	l.VMOVUPD(away, l.field("Away"))
	l.VMOVUPD(sidestep, l.field("Sidestep")) // and Crowding
	l.VZEROUPPER()
	l.RET()
}

func (l *looker) gapAhead() {
	l.begin("gapAheadAssembly", "func(view *byte) float64")
	direction, least := l.spreadVec("Direction"), l.constant(math.Inf(1))
	l.eachGroup(func(column func(string) operand.Mem, used reg.VecVirtual) {
		offset := lanePair{l.read(column("X")), l.read(column("Y"))}
		ahead := l.and(used, l.sub(l.constant(record.Tiny), l.dot(direction, offset)))
		inWay := l.and(ahead, l.sub(l.abs(l.cross(direction, offset)), column("Width")))
		l.VMINPD(l.choose(inWay, column("Gap"), l.constant(math.Inf(1))), least, least)
	})
	low, high := l.XMM(), l.XMM()
	l.VEXTRACTF128(operand.U8(1), least, high)
	l.VMINPD(high, least.AsX(), low)
	l.VUNPCKHPD(low, low, high)
	l.VMINSD(high, low, low)
	l.VZEROUPPER()
	l.Store(low, l.ReturnIndex(0))
	l.RET()
}
