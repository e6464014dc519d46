package main

import (
	"math/bits"
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// gridAssembler writes the kernels of the broad phase. They branch and work on integers, which
// programs cannot, so they are spelled out in avo. Their portable twins are in kernel/grid.go.
type gridAssembler struct{ *build.Context }

func emitGridAVX2(*library) ([]byte, error) {
	g := gridAssembler{build.NewContext()}
	g.ConstraintExpr("amd64,!purego")
	g.survey()
	g.fit()
	g.locate()
	g.scan()
	g.weed()
	g.meet()
	return assemble(g.Context)
}

// assemble allocates registers and prints Go assembly.
func assemble(c *build.Context) ([]byte, error) {
	file, err := c.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "kernelgen"}).Print(file)
}

func (g gridAssembler) begin(name, signature string) {
	g.Function(name)
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr(signature)
}

func (g gridAssembler) argument(name string) reg.GPVirtual {
	r := g.GP64()
	g.Load(g.Param(name), r)
	return r
}

func (g gridAssembler) broadcastArgument(name string, v reg.VecVirtual) {
	argument, err := g.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	g.VBROADCASTSD(argument.Addr, v)
}

func (g gridAssembler) finish(result reg.Register) {
	g.Store(result, g.ReturnIndex(0))
	g.VZEROUPPER()
	g.RET()
}

func memberAt(base reg.Register, offset uintptr) operand.Mem {
	return operand.Mem{Base: base, Disp: int(offset)}
}

const (
	boxBytes = 32
	atMost   = operand.U8(2) // a predicate of VCMPPD
)

// corners loads the lower corners of two boxes into one vector, and the upper ones into another.
func (g gridAssembler) corners(a, b operand.Mem) (low, high reg.VecVirtual) {
	low, high = g.YMM(), g.YMM()
	for i, v := range []reg.VecVirtual{low, high} {
		g.VMOVUPD(a.Offset(16*i), v.AsX())
		g.VINSERTF128(operand.U8(1), b.Offset(16*i), v, v)
	}
	return low, high
}

// measure returns the sides of two boxes, and their half perimeters, each twice.
func (g gridAssembler) measure(low, high reg.VecVirtual) (sides, halfPerimeters reg.VecVirtual) {
	sides, halfPerimeters = g.YMM(), g.YMM()
	g.VSUBPD(low, high, sides)
	g.VPERMILPD(operand.U8(0b0101), sides, halfPerimeters)
	g.VADDPD(sides, halfPerimeters, halfPerimeters)
	return sides, halfPerimeters
}

// survey works inward from both ends. An odd box is then seen twice, which does no harm.
func (g gridAssembler) survey() {
	g.begin("surveyAssembly", "func(boxes *byte, count int, result *byte) (unordered int)")
	front, back := g.argument("boxes"), g.argument("count")
	g.SHLQ(operand.U8(5), back)
	g.LEAQ(operand.Mem{Base: front, Index: back, Scale: 1, Disp: -boxBytes}, back)
	lowest, highest := g.corners(memberAt(front, 0), memberAt(back, 0))
	longest, leastHalfPerimeter := g.measure(lowest, highest)
	unordered := g.YMM()
	g.VXORPD(longest, longest, longest)
	g.VMOVAPD(longest, unordered)

	g.Label("boxes")
	low, high := g.corners(memberAt(front, 0), memberAt(back, 0))
	sides, halfPerimeters := g.measure(low, high)
	g.VMINPD(low, lowest, lowest)
	g.VMAXPD(high, highest, highest)
	g.VMAXPD(sides, longest, longest)
	g.VMINPD(halfPerimeters, leastHalfPerimeter, leastHalfPerimeter)
	const isUnordered = 3
	g.VCMPPD(operand.U8(isUnordered), halfPerimeters, halfPerimeters, halfPerimeters)
	g.VORPD(halfPerimeters, unordered, unordered)
	g.ADDQ(operand.U8(boxBytes), front)
	g.SUBQ(operand.U8(boxBytes), back)
	g.CMPQ(front, back)
	g.JLS(operand.LabelRef("boxes"))

	fold := func(v reg.VecVirtual, pick func(...operand.Op)) reg.Register {
		half := g.XMM()
		g.VEXTRACTF128(operand.U8(1), v, half)
		pick(v.AsX(), half, half)
		return half
	}
	var layout record.Survey
	result, other := g.argument("result"), g.XMM()
	g.VMOVUPD(fold(lowest, g.VMINPD), memberAt(result, unsafe.Offsetof(layout.Bounds)))
	g.VMOVUPD(fold(highest, g.VMAXPD), memberAt(result, unsafe.Offsetof(layout.Bounds)+boxBytes/2))
	g.VMOVSD(fold(leastHalfPerimeter, g.VMINPD), memberAt(result, unsafe.Offsetof(layout.MinHalfPerimeter)))
	side := fold(longest, g.VMAXPD)
	g.VPERMILPD(operand.U8(1), side, other)
	g.VMAXPD(other, side, side)
	g.VMOVSD(side, memberAt(result, unsafe.Offsetof(layout.Longest)))
	g.VMOVMSKPD(unordered, front.As32())
	g.finish(front)
}

func (g gridAssembler) fit() {
	g.begin("fitAssembly", "func(given, kept *byte, count int, slack float64) (fitting int)")
	given, kept, count := g.argument("given"), g.argument("kept"), g.argument("count")
	slack, fitting, lanes := g.YMM(), g.GP64(), g.GP32()
	g.broadcastArgument("slack", slack)
	g.XORL(fitting.As32(), fitting.As32())

	g.Label("boxes")
	low, high := g.corners(memberAt(given, 0), memberAt(given, boxBytes))
	fatLow, fatHigh := g.corners(memberAt(kept, 0), memberAt(kept, boxBytes))
	_, halfPerimeters := g.measure(low, high)
	_, fatHalfPerimeters := g.measure(fatLow, fatHigh)
	g.VMULPD(slack, halfPerimeters, halfPerimeters)
	g.VCMPPD(atMost, halfPerimeters, fatHalfPerimeters, halfPerimeters)
	g.VCMPPD(atMost, low, fatLow, low)
	g.VCMPPD(atMost, fatHigh, high, high)
	g.VANDPD(low, high, low)
	g.VANDPD(low, halfPerimeters, low)
	g.VMOVMSKPD(low, lanes)
	g.CMPL(lanes, operand.U8(0b1111))
	g.JNE(operand.LabelRef("done"))
	g.ADDQ(operand.U8(2*boxBytes), given)
	g.ADDQ(operand.U8(2*boxBytes), kept)
	g.ADDQ(operand.U8(2), fitting)
	g.CMPQ(fitting, count)
	g.JLT(operand.LabelRef("boxes"))
	g.Label("done")
	g.finish(fitting)
}

// overlapping sets lanes to 1 if two boxes overlap, and otherwise to 0.
func (g gridAssembler) overlapping(a, b operand.Mem, lanes reg.GPVirtual) {
	low, high := g.YMM(), g.YMM()
	g.VMOVUPD(a, low.AsX())
	g.VINSERTF128(operand.U8(1), b, low, low)
	g.VMOVUPD(b.Offset(16), high.AsX())
	g.VINSERTF128(operand.U8(1), a.Offset(16), high, high)
	g.VCMPPD(atMost, high, low, low)
	g.VMOVMSKPD(low, lanes.As32())
	g.INCL(lanes.As32())
	g.SHRL(operand.U8(4), lanes.As32())
}

func (g gridAssembler) weed() {
	g.begin("weedAssembly", "func(boxes, pairs *byte, count int) (kept int)")
	boxes, pairs, count := g.argument("boxes"), g.argument("pairs"), g.argument("count")
	read, kept, a, b := g.GP64(), g.GP64(), g.GP64(), g.GP64()
	g.XORL(read.As32(), read.As32())
	g.XORL(kept.As32(), kept.As32())
	unshifted := record.MovingPair(0, 0, record.Image{})
	shiftA := bits.TrailingZeros64(uint64(record.MovingPair(1, 0, record.Image{}) - unshifted))
	shiftB := bits.TrailingZeros64(uint64(record.MovingPair(0, 1, record.Image{}) - unshifted))

	g.Label("pair")
	g.MOVQ(memberAt(pairs, 0).Idx(read, 8), a)
	g.MOVQ(a, memberAt(pairs, 0).Idx(kept, 8))
	g.MOVL(a.As32(), b.As32())
	g.SHRQ(operand.U8(shiftA), a)
	g.SHRL(operand.U8(shiftB), b.As32())
	g.SHLQ(operand.U8(5), a)
	g.SHLQ(operand.U8(5), b)
	g.overlapping(memberAt(boxes, 0).Idx(a, 1), memberAt(boxes, 0).Idx(b, 1), a)
	g.ADDQ(a, kept)
	g.INCQ(read)
	g.CMPQ(read, count)
	g.JLT(operand.LabelRef("pair"))
	g.finish(kept)
}

// meet goes from the last box to the first, shifting in a bit for each: one at a time until fours are left. With its
// maxima negated, a box overlaps another if all four of its numbers are at most the other's maxima and negated minima.
func (g gridAssembler) meet() {
	g.begin("meetAssembly", "func(boxes *byte, count int, box *byte) (mask uint64)")
	boxes, offset, box := g.argument("boxes"), g.argument("count"), g.argument("box")
	mask, met, high := g.GP64(), g.GP64(), g.GP64()
	g.XORL(mask.As32(), mask.As32())
	g.SHLQ(operand.U8(5), offset)

	g.Label("one")
	g.TESTQ(operand.U32(4*boxBytes-1), offset)
	g.JEQ(operand.LabelRef("fours"))
	g.overlapping(memberAt(boxes, 0).Offset(-boxBytes).Idx(offset, 1), memberAt(box, 0), met)
	g.LEAQ(memberAt(met, 0).Idx(mask, 2), mask)
	g.SUBQ(operand.U8(boxBytes), offset)
	g.JMP(operand.LabelRef("one"))

	g.Label("fours")
	signs, limits := g.YMM(), g.YMM()
	g.VMOVUPD(memberAt(box, 0), limits)
	g.VPERMPD(operand.U8(0x4e), limits, limits)
	g.VPCMPEQQ(limits.AsX(), limits.AsX(), signs.AsX())
	g.VPSLLQ(operand.U8(63), signs, signs)
	g.VPERMPD(operand.U8(0x4e), signs, signs)
	g.VXORPD(signs, limits, limits)
	g.TESTQ(offset, offset)
	g.JEQ(operand.LabelRef("done"))

	g.Label("four")
	var tests [4]reg.VecVirtual
	for i := range tests {
		tests[i] = g.YMM()
		g.VXORPD(memberAt(boxes, 0).Offset((i-4)*boxBytes).Idx(offset, 1), signs, tests[i])
		g.VCMPPD(operand.U8(2), limits, tests[i], tests[i])
	}
	const evens, odds = operand.U8(0x88), operand.U8(0xdd)
	g.VSHUFPS(evens, tests[1], tests[0], tests[0])
	g.VSHUFPS(evens, tests[3], tests[2], tests[2])
	g.VSHUFPS(evens, tests[2], tests[0], tests[1]) // the tests of x: those of the minima, then the maxima
	g.VSHUFPS(odds, tests[2], tests[0], tests[3])
	g.VANDPS(tests[1], tests[3], tests[0])
	g.VMOVMSKPS(tests[0], met.As32())
	g.MOVL(met.As32(), high.As32())
	g.SHRL(operand.U8(4), high.As32())
	g.ANDL(high.As32(), met.As32())
	g.SHLQ(operand.U8(4), mask)
	g.ORQ(met, mask)
	g.SUBQ(operand.U32(4*boxBytes), offset)
	g.JNE(operand.LabelRef("four"))
	g.Label("done")
	g.finish(mask)
}
