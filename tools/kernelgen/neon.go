package main

import (
	"fmt"
	"math"
	"reflect"

	"github.com/jostle/jostle/internal/record"
)

func emitNEONWrappers(lib *library) ([]byte, error) { return emitWrappers(lib, "neon", neonConstraint) }

func emitNEON(lib *library) ([]byte, error) {
	var file neonFile
	for _, p := range lib.programs() {
		newNEONKernel(&file, p).function()
	}
	return file.bytes(), nil
}

// neonKernel writes one kernel. A value takes a pair of registers, so that batches are laid out as for AVX2.
type neonKernel struct {
	neonFunction
	p          *program
	vectors    *allocator[halves]
	uniform    map[*value]bool // those that are the same in all lanes, and use only the first of their pair
	pointers   pointerCache
	locals     int         // the program's, then spills and computed indices
	computed   map[int]int // the local that has four int32, for each opIndex
	branches   []neonBranch
	rounds     *neonRegister // left of an opRepeat
	loop       neonNeighborLoop
	prefetched map[string]bool // by table

	env, groups, indices, data *neonRegister
}

func newNEONKernel(file *neonFile, p *program) *neonKernel {
	k := &neonKernel{
		neonFunction: neonFunction{file: file}, p: p, locals: p.locals, pointers: newPointerCache(),
		uniform: map[*value]bool{}, computed: map[int]int{}, prefetched: map[string]bool{},
		env: newGeneral(), groups: newGeneral(), indices: newGeneral(), data: newGeneral(),
	}
	var pairs []halves
	for number := 2; number < neonRegisters; number += 2 { // which leaves two for temporaries
		pairs = append(pairs, halves{{isVector: true, number: number}, {isVector: true, number: number + 1}})
	}
	k.vectors = newAllocator(p, k, pairs)
	return k
}

func (k *neonKernel) function() {
	k.asm("MOVD env+0(FP), %v", k.env)
	k.asm("MOVD indices+8(FP), %v", k.indices)
	if k.p.walk == overRows || k.p.walk == overGroups {
		k.asm("MOVD offset+24(FP), %v", k.data)
	} else {
		k.asm("MOVD data+16(FP), %v", k.data)
	}
	k.asm("MOVD groups+32(FP), %v", k.groups)
	if k.p.loops {
		k.beginLists()
	}
	k.label("group")
	if k.p.walk == overBatches {
		k.prefetchBatches()
		k.prefetchRecords()
	}
	for i, ins := range k.p.code {
		k.vectors.begin(i)
		k.instruction(ins)
	}
	switch k.p.walk {
	case overBatches:
		_, _, size := k.p.batch.layout()
		k.advance(k.indices, int(reflect.TypeFor[record.Lanes]().Size()))
		k.advance(k.data, size)
	case overSlots:
		k.advance(k.indices, 4*record.Width)
	case overRows, overGroups:
		k.advance(k.data, record.Width)
	}
	k.countDown(k.groups, "group")
	const argumentBytes = 40
	frameBytes := 0
	if k.locals > 0 {
		frameBytes = localAddress(k.locals).offset - 8
	}
	k.finish(k.p.name+"Assembly", frameBytes, argumentBytes)
}

// localAddress skips the return address, which a frame's size leaves out, and 8 bytes more to be aligned.
func localAddress(local int) neonAddress {
	return neonAddress{base: &neonRegister{number: stackPointer}, offset: halfBytes + local*vectorBytes}
}

func (k *neonKernel) advance(pointer *neonRegister, bytes int) {
	k.asm("ADD %v, %v", immediate(bytes), pointer)
}

func (k *neonKernel) countDown(left *neonRegister, head string) {
	k.asm("SUBS $1, %v", left)
	k.jump(head, "BNE")
}

func (k *neonKernel) instruction(ins *instruction) {
	switch ins.op {
	case opLoad:
		k.vectors.leaveAt(ins.out[0], ins.place)
		k.uniform[ins.out[0]] = ins.place.isUniform()
		if home, ok := k.localRegisters(ins.place); ok {
			k.vectors.residents[ins.out[0]] = home
		}
	case opStore:
		k.store(ins.in[0], ins.place)
	case opGather:
		k.gather(ins)
	case opScatter:
		k.scatter(ins)
	case opRepeat:
		k.vectors.flush()
		k.rounds, k.pointers = newGeneral(), k.pointers.emptied()
		k.asm("MOVD %v, %v", neonAddress{base: k.env, offset: ins.place.offset}, k.rounds)
		k.label("repeat")
	case opEndRepeat:
		k.vectors.flush()
		k.countDown(k.rounds, "repeat")
	case opNeighbors:
		k.openNeighbors()
	case opAccumulate:
		k.accumulate(ins)
	case opRetain:
		k.retain(ins.in[0])
	case opEndNeighbors:
		k.closeNeighbors()
	case opIf:
		k.openBranch(ins.in[0])
	case opElse:
		k.turnBranch()
	case opEndIf:
		k.closeBranch()
	case opIndex:
		indices := k.truncate(newVector(), k.input(ins.in[0]))
		k.computed[ins.from.computed] = k.locals
		k.asm("FMOVQ %v, %v", indices, localAddress(k.locals))
		k.locals++
	default:
		k.arithmetic(ins)
	}
}

// input returns registers that hold x.
func (k *neonKernel) input(x *value) halves { return k.inUse(x, k.vectors.register(x)) }

func (k *neonKernel) inUse(x *value, pair halves) halves {
	if k.uniform[x] {
		return twice(pair[0])
	}
	return pair
}

// operands places some inputs of an instruction, and its result.
func (k *neonKernel) operands(result *value, inputs ...*value) (out halves, in []halves) {
	k.uniform[result] = true
	for _, x := range inputs {
		in, k.uniform[result] = append(in, k.input(x)), k.uniform[result] && k.uniform[x]
	}
	return k.inUse(result, k.vectors.result(result)), in
}

func (k *neonKernel) arithmetic(ins *instruction) {
	if ins.op == opMax && !ins.single && k.isZero(ins.in[1]) {
		out, in := k.operands(ins.out[0], ins.in[0])
		k.notNegative(out, in[0])
		return
	}
	greater, plain := fcmgt, map[opcode]encoding{
		opAdd: fadd, opSub: fsub, opMul: fmul, opDiv: fdiv, opSqrt: fsqrt, opFloor: frintm, opAnd: and, opOr: orr, opKeep: and,
	}
	if ins.single {
		greater, plain = fcmgtS, map[opcode]encoding{opAdd: faddS, opSub: fsubS, opMul: fmulS, opSqrt: fsqrtS, opTruncate: fcvtzsS, opUnpackX: scvtfS}
	}
	switch out, in := k.operands(ins.out[0], ins.in...); ins.op {
	case opMin:
		k.min(greater, out, in[0], in[1])
	case opMax:
		k.max(greater, out, in[0], in[1])
	case opSelect:
		k.choose(out, in[1], in[2], func(half int, _ *neonRegister) *neonRegister { return in[0][half] })
	case opLess:
		k.lanewise(greater, out, in[1], in[0])
	case opAndNot:
		k.lanewise(bic, out, in[1], in[0])
	case opPack:
		k.packLink(out, in[0], in[1])
	case opUnpackY:
		k.lanewise(shl16S, out, in[0])
		k.lanewise(scvtfS, out, out)
	default:
		if _, ok := plain[ins.op]; !ok {
			panic(fmt.Sprint("NEON lacks operation ", ins.op))
		}
		k.lanewise(plain[ins.op], out, in...)
	}
}

func (k *neonKernel) isZero(x *value) bool {
	home, ok := k.vectors.homes[x]
	return ok && home.region == inConstant && math.Float64bits(home.constant) == 0
}

// isUniform reports whether the place has one number for all lanes.
func (p place) isUniform() bool {
	return p.region == inConstant || p.region == inParam || p.region == inNeighbor
}

// address returns where a place is. It holds only until the next one is taken.
func (k *neonKernel) address(p place) neonAddress {
	switch p.region {
	case inConstant:
		bits := math.Float64bits(p.laneConstant())
		return k.constant(bits, bits)
	case inParam:
		return neonAddress{base: k.env, offset: p.offset}
	case inColumn:
		return neonAddress{base: k.columnPointer(p)}
	case inBatch:
		_, offsets, _ := k.p.batch.layout()
		return neonAddress{base: k.data, offset: offsets[p.field]}
	case inNeighbor:
		return neonAddress{base: k.indexed(newGeneral(), k.tableStart(p.name), k.loop.index, 8)}
	case inLink:
		return neonAddress{base: k.loop.link}
	case inLocal:
		return localAddress(p.offset)
	}
	panic(fmt.Sprint("unknown region ", p.region))
}

func (k *neonKernel) load(p place, to halves) {
	switch {
	case p.region == inSum:
		k.loadSum(p, to)
	case p.region == inConstant:
		k.loadHalves(k.address(p), twice(to[0]))
	case p.single && p.region == inParam:
		k.loadRepeated(k.address(p), arranged{to[0], "S4"})
	case p.isUniform():
		k.loadRepeated(k.address(p), arranged{to[0], "D2"})
	case p.single && p.isShared():
		k.loadHalves(k.address(p), twice(to[0]))
		k.encode(zip2S, to[1], to[0], to[0])
		k.encode(zip1S, to[0], to[0], to[0])
	case p.isNarrow():
		k.loadHalves(k.address(p), twice(to[0]))
		k.widen(to, to[0])
	default:
		k.loadHalves(k.address(p), to)
	}
}

func (k *neonKernel) store(x *value, p place) {
	from := k.input(x)
	if home, ok := k.localRegisters(p); ok {
		home.each(func(half int) { k.move(home[half], from[half]) })
		return
	}
	k.vectors.vacate(p)
	if p.isNarrow() {
		k.asm("FMOVQ %v, %v", k.narrow(newVector(), from), k.address(p))
		return
	}
	k.storeHalves(from, k.address(p))
}

func (k *neonKernel) spill(from halves) place {
	k.storeHalves(from, localAddress(k.locals))
	k.locals++
	return place{region: inLocal, offset: k.locals - 1}
}
