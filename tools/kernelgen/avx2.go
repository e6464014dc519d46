package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

func emitAVX2Wrappers(lib *library) ([]byte, error) {
	return emitWrappers(lib, "avx2", "amd64 && !purego")
}

func emitAVX2(lib *library) ([]byte, error) {
	ctx := build.NewContext()
	ctx.ConstraintExpr("amd64,!purego")
	constants := &constantPool{ctx: ctx, base: ctx.StaticGlobal("constants"), offsets: map[uint64]int{}}
	ctx.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, p := range lib.programs() {
		newAssembler(ctx, constants, p).function()
	}
	return assemble(ctx)
}

// constantPool holds each constant once, repeated across the lanes.
type constantPool struct {
	ctx     *build.Context
	base    operand.Mem
	offsets map[uint64]int
}

func (c *constantPool) address(x float64) operand.Mem {
	bits := math.Float64bits(x)
	if _, ok := c.offsets[bits]; !ok {
		c.offsets[bits] = len(c.offsets) * vectorBytes
		for lane := range record.Width {
			c.ctx.AddDatum(c.offsets[bits]+8*lane, operand.U64(bits))
		}
	}
	return c.base.Offset(c.offsets[bits])
}

const vectorBytes = 8 * record.Width

// assembler writes one kernel. General registers have fixed jobs; BP and R15 are left to the runtime.
type assembler struct {
	*build.Context
	p          *program
	constants  *constantPool
	vectors    avx2Vectors
	addresses  addressCache
	locals     []operand.Mem
	computed   map[int]operand.Mem // four int32 for each opIndex
	branches   []branch            // that are open
	loop       neighborLoop
	prefetched map[string]bool // by table

	env, groups, indices, data, scratch reg.GPPhysical
}

func newAssembler(ctx *build.Context, constants *constantPool, p *program) *assembler {
	a := &assembler{
		Context: ctx, p: p, constants: constants, prefetched: map[string]bool{}, computed: map[int]operand.Mem{},
		env: reg.RBX, groups: reg.RCX, indices: reg.RDX, data: reg.RSI, scratch: reg.RDI,
	}
	a.vectors = newAVX2Vectors(a)
	a.addresses.sets[0].registers = [record.Width]reg.GPPhysical{reg.R8, reg.R9, reg.R10, reg.R11}
	a.addresses.sets[1].registers = [record.Width]reg.GPPhysical{reg.R12, reg.R13, reg.R14, reg.RAX}
	return a
}

func (a *assembler) function() {
	a.Function(a.p.name + "Assembly")
	a.SignatureExpr("func(env, indices, data *byte, offset, groups int)")
	a.Load(a.Param("env"), a.env)
	a.Load(a.Param("groups"), a.groups)
	a.Load(a.Param("indices"), a.indices)
	if a.p.walk == overRows || a.p.walk == overGroups {
		a.Load(a.Param("offset"), a.data)
	} else {
		a.Load(a.Param("data"), a.data)
	}
	for range a.p.locals {
		a.locals = append(a.locals, a.AllocLocal(vectorBytes))
	}
	if a.p.loops {
		a.beginLists()
	}
	a.Label("group")
	if a.p.walk == overBatches {
		a.prefetchBatches()
		a.prefetchRecords()
	}
	for i, ins := range a.p.code {
		a.vectors.begin(i)
		a.instruction(ins)
	}
	switch a.p.walk {
	case overBatches:
		_, _, size := a.p.batch.layout()
		a.ADDQ(operand.U32(reflect.TypeFor[record.Lanes]().Size()), a.indices)
		a.ADDQ(operand.U32(size), a.data)
	case overSlots:
		a.ADDQ(operand.U32(4*record.Width), a.indices)
	case overRows, overGroups:
		a.ADDQ(operand.U32(record.Width), a.data)
	}
	a.DECQ(a.groups)
	a.JNZ(operand.LabelRef("group"))
	a.VZEROUPPER()
	a.RET()
}

func (a *assembler) instruction(ins *instruction) {
	v := a.vectors
	if ins.single {
		a.singleInstruction(ins)
		return
	}
	switch ins.op {
	case opLoad:
		v.leaveAt(ins.out[0], ins.place)
		if home, ok := a.localRegister(ins.place); ok {
			v.residents[ins.out[0]] = home
		}
	case opStore:
		a.store(ins.in[0], ins.place)
	case opGather:
		a.gather(ins)
	case opScatter:
		a.scatter(ins)
	case opRepeat:
		// Only kernels over rows repeat, and they have no indices.
		v.flush()
		a.MOVQ(operand.Mem{Base: a.env, Disp: ins.place.offset}, a.indices)
		a.Label("repeat")
		a.addresses.table = ""
	case opEndRepeat:
		v.flush()
		a.DECQ(a.indices)
		a.JNZ(operand.LabelRef("repeat"))
	case opNeighbors:
		a.openNeighbors()
	case opAccumulate:
		a.accumulate(ins)
	case opRetain:
		a.retain(ins.in[0])
	case opEndNeighbors:
		a.closeNeighbors()
	case opIf:
		a.openBranch(ins.in[0])
	case opElse:
		a.turnBranch()
	case opEndIf:
		a.closeBranch()
	case opIndex:
		from, whole := v.register(ins.in[0]), v.temporary().AsX()
		a.computed[ins.from.computed] = a.AllocLocal(vectorBytes)
		a.VCVTTPD2DQY(from, whole)
		a.VMOVDQU(whole, a.computed[ins.from.computed])
	case opSqrt:
		in := v.anywhere(ins.in[0])
		a.VSQRTPD(in, v.result(ins.out[0]))
	case opFloor:
		const downQuietly = 9
		in := v.anywhere(ins.in[0])
		a.VROUNDPD(operand.U8(downQuietly), in, v.result(ins.out[0]))
	case opSelect:
		where, no, yes := v.register(ins.in[0]), v.register(ins.in[2]), v.anywhere(ins.in[1])
		a.VBLENDVPD(where, yes, no, v.result(ins.out[0]))
	default:
		a.binary(ins)
	}
}

// operands places the inputs and the result of a binary operation.
func (a *assembler) operands(ins *instruction) (x reg.VecPhysical, y operand.Op, out reg.VecPhysical) {
	left, right := ins.in[0], ins.in[1]
	if commutes := ins.op == opAdd || ins.op == opMul; commutes && !a.vectors.inRegister(left) {
		left, right = right, left
	}
	return a.vectors.register(left), a.vectors.anywhere(right), a.vectors.result(ins.out[0])
}

func (a *assembler) binary(ins *instruction) {
	x, y, out := a.operands(ins)
	if ins.op == opLess {
		const lessQuietly = 0x11
		a.VCMPPD(operand.U8(lessQuietly), y, x, out)
		return
	}
	map[opcode]func(...operand.Op){
		opAdd: a.VADDPD, opSub: a.VSUBPD, opMul: a.VMULPD, opDiv: a.VDIVPD, opMin: a.VMINPD, opMax: a.VMAXPD,
		opAnd: a.VANDPD, opOr: a.VORPD, opKeep: a.VANDPD, opAndNot: a.VANDNPD,
	}[ins.op](y, x, out)
}

// address returns where a place is. A column's address holds only until the next one is taken.
func (a *assembler) address(p place) operand.Mem {
	switch p.region {
	case inConstant:
		return a.constants.address(p.laneConstant())
	case inParam:
		return operand.Mem{Base: a.env, Disp: p.offset}
	case inColumn:
		at := operand.Mem{Base: a.tableStart(p.name), Index: a.data, Scale: 8}
		if p.isShared() {
			at.Scale = 4
		}
		if a.p.walk == overRows {
			a.prefetchBeyond(p.name, []operand.Mem{at}, 8)
		}
		return at
	case inBatch:
		_, offsets, _ := a.p.batch.layout()
		return operand.Mem{Base: a.data, Disp: offsets[p.field]}
	case inNeighbor:
		return a.neighborAddress(p.name)
	case inLink:
		return operand.Mem{Base: a.loop.link}
	case inLocal:
		return a.locals[p.offset]
	}
	panic(fmt.Sprint("unknown region ", p.region))
}

func (p place) isNarrow() bool { return p.isShared() || p.field != nil && p.field.narrow }

// isOperand reports whether an instruction can read the place directly.
func (p place) isOperand() bool {
	return (p.region == inConstant || p.region == inBatch || p.region == inLocal) && !p.isNarrow()
}

func (a *assembler) load(p place, to reg.VecPhysical) {
	if p.region == inSum {
		a.loadSum(p, to)
		return
	}
	switch from := a.address(p); {
	case p.single && p.region == inParam:
		a.VBROADCASTSS(from, to)
	case p.single && p.isShared():
		a.VPMOVZXDQ(from, to)
		a.VMOVSLDUP(to, to)
	case p.region == inParam || p.region == inNeighbor:
		a.VBROADCASTSD(from, to)
	case p.isNarrow():
		a.VCVTPS2PD(from, to)
	default:
		a.VMOVUPD(from, to)
	}
}

func (a *assembler) store(x *value, p place) {
	from := a.vectors.register(x)
	if home, ok := a.localRegister(p); ok {
		a.VMOVAPS(from, home)
		return
	}
	a.vectors.vacate(p)
	if p.isNarrow() {
		half := a.vectors.temporary().AsX()
		a.VCVTPD2PSY(from, half)
		a.VMOVUPS(half, a.address(p))
		return
	}
	a.VMOVUPD(from, a.address(p))
}

// spill stores a register in a new local.
func (a *assembler) spill(from reg.VecPhysical) place {
	a.locals = append(a.locals, a.AllocLocal(vectorBytes))
	p := place{region: inLocal, offset: len(a.locals) - 1}
	a.VMOVUPD(from, a.address(p))
	return p
}
