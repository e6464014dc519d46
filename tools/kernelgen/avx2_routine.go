package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

func emitAVX2Searches(*library) ([]byte, error) {
	ctx := build.NewContext()
	ctx.ConstraintExpr("amd64,!purego")
	data, start := &dataBlock{}, ctx.StaticGlobal("constants")
	ctx.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, r := range searches() {
		a := avx2Routine{Context: ctx, data: data, dataStart: start, scalars: map[*scalar]reg.GPVirtual{}, vectors: map[*vector]reg.VecVirtual{}}
		a.function(r)
	}
	for i, word := range *data {
		ctx.AddDatum(8*i, operand.U64(word))
	}
	return assemble(ctx)
}

// assemble allocates avo's virtual registers and prints Go assembly.
func assemble(ctx *build.Context) ([]byte, error) {
	file, err := ctx.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "kernelgen"}).Print(file)
}

// avx2Routine writes one routine, as a rule with one instruction for each step.
type avx2Routine struct {
	*build.Context
	data      *dataBlock
	dataStart operand.Mem
	scalars   map[*scalar]reg.GPVirtual
	vectors   map[*vector]reg.VecVirtual
}

func (a *avx2Routine) function(r *routine) {
	a.Function(r.name)
	a.Attributes(attr.NOSPLIT)
	a.SignatureExpr(r.signature)
	var previous step
	for _, s := range r.steps {
		switch {
		case s.do == doJump:
			a.jump(s, previous)
		case s.do < firstVectorAction:
			a.scalarStep(s)
		case s.do < doAdd:
			a.transfer(s)
		default:
			a.arithmetic(s)
		}
		previous = s
	}
	if len(a.vectors) > 0 {
		a.VZEROUPPER()
	}
	a.RET()
}

func (a *avx2Routine) general(in input) reg.GPVirtual {
	s := in.(*scalar)
	if a.scalars[s] == nil {
		a.scalars[s] = a.GP64()
	}
	return a.scalars[s]
}

func (a *avx2Routine) constant(words []uint64) operand.Mem {
	return a.dataStart.Offset(a.data.place(vectorBytes, words))
}

func (a *avx2Routine) memory(in input) operand.Mem {
	if l, ok := in.(literal); ok {
		return a.constant(l[:])
	}
	at := in.(address)
	if at.argument != "" {
		return operand.NewParamAddr(at.argument, at.offset)
	}
	m := operand.Mem{Base: a.general(at.base), Disp: at.offset}
	if at.index != nil {
		m = m.Idx(a.general(at.index), uint8(at.scale))
	}
	return m
}

func (a *avx2Routine) scalarOperand(in input) operand.Op {
	switch in := in.(type) {
	case number:
		return operand.I32(in)
	case address:
		return a.memory(in)
	}
	return a.general(in)
}

func (a *avx2Routine) scalarStep(s step) {
	switch s.do {
	case doLabel:
		a.Label(s.label)
	case doPrefetch:
		a.PREFETCHT0(operand.Mem{Base: a.general(s.in[0])})
	case doSet:
		a.set(a.general(s.out), s.in[0])
	case doStore:
		if isWord(s.out) {
			a.MOVL(a.general(s.in[0]).As32(), a.memory(s.out))
		} else {
			a.MOVQ(a.general(s.in[0]), a.memory(s.out))
		}
	case doAddressOf:
		a.LEAQ(a.memory(s.in[0]), a.general(s.out))
	case doMultiply:
		a.IMUL3Q(a.scalarOperand(s.in[0]), a.general(s.out), a.general(s.out))
	case doShiftLeft:
		a.SHLQ(operand.U8(s.in[0].(number)), a.general(s.out))
	case doShiftRight:
		a.SHRQ(operand.U8(s.in[0].(number)), a.general(s.out))
	default:
		sizes := map[action][2]func(_, _ operand.Op){
			doIncrease: {a.ADDQ, a.ADDL}, doDecrease: {a.SUBQ, a.SUBL}, doMask: {a.ANDQ, a.ANDL}, doMerge: {a.ORQ, a.ORL},
		}[s.do]
		if isWord(s.in[0]) {
			sizes[1](a.memory(s.in[0]), a.general(s.out).As32())
		} else {
			sizes[0](a.scalarOperand(s.in[0]), a.general(s.out))
		}
	}
}

func (a *avx2Routine) set(to reg.GPVirtual, from input) {
	if t, ok := from.(table); ok {
		a.LEAQ(a.constant(t), to)
		return
	}
	switch at, _ := from.(address); at.bytes {
	case 1:
		a.MOVBLZX(a.memory(at), to.As32())
	case 4:
		a.MOVL(a.memory(at), to.As32())
	default:
		a.MOVQ(a.scalarOperand(from), to)
	}
}

func (a *avx2Routine) jump(s, previous step) {
	jumps := [...]func(operand.Op){always: a.JMP, isEqual: a.JEQ, isUnequal: a.JNE, isLess: a.JLT, isAtMost: a.JLE, isGreater: a.JGT, isAtLeast: a.JGE}
	switch {
	case s.test == always:
	case isWord(s.in[1]):
		a.CMPL(a.general(s.in[0]).As32(), a.memory(s.in[1]))
		jumps[isLess], jumps[isAtMost], jumps[isGreater], jumps[isAtLeast] = a.JCS, a.JLS, a.JHI, a.JCC
	case !s.testsDifference(previous):
		a.CMPQ(a.general(s.in[0]), a.scalarOperand(s.in[1]))
	}
	jumps[s.test](operand.LabelRef(s.label))
}

func (a *avx2Routine) register(in input) reg.VecVirtual {
	r := a.vectors[in.(*vector)]
	if r == nil {
		panic("a vector is read that was never written")
	}
	return r
}

// vectorOperand returns a register's part for a step of some shape, or else memory.
func (a *avx2Routine) vectorOperand(in input, s shape) operand.Op {
	switch _, ok := in.(*vector); {
	case !ok:
		return a.memory(in)
	case s == half:
		return a.register(in).AsX()
	}
	return a.register(in).AsY()
}

func (a *avx2Routine) result(s step) operand.Op {
	out := s.out.(*vector)
	if a.vectors[out] == nil {
		a.vectors[out] = a.YMM()
	}
	return a.vectorOperand(out, out.shape)
}

// transfer writes a step that loads, stores, or crosses between halves.
func (a *avx2Routine) transfer(s step) {
	own := func(i int) operand.Op { return a.vectorOperand(s.in[i], shapeOf(s.in[i])) }
	switch s.do {
	case doLoad:
		a.VMOVDQU(a.vectorOperand(s.in[0], shapeOf(s.out)), a.result(s))
	case doStoreVector:
		a.VMOVDQU(own(0), a.memory(s.out))
	case doStoreFirst:
		a.VMOVSD(a.vectorOperand(s.in[0], half), a.memory(s.out))
	case doSpread64, doSpread32:
		from := a.scalarOperand(s.in[0])
		if !operand.IsMem(from) {
			first := a.XMM()
			a.VMOVQ(from, first)
			from = first
		}
		map[action]func(...operand.Op){doSpread64: a.VPBROADCASTQ, doSpread32: a.VPBROADCASTD}[s.do](from, a.result(s))
	case doJoin:
		a.VINSERTF128(operand.U8(1), a.vectorOperand(s.in[1], half), a.vectorOperand(s.in[0], whole), a.result(s))
	case doLow:
		a.vectors[s.out.(*vector)] = a.register(s.in[0])
	case doHigh:
		a.VEXTRACTF128(operand.U8(1), own(0), a.result(s))
	case doWiden, doNarrow, doTruncate:
		map[action]func(...operand.Op){doWiden: a.VCVTPS2PD, doNarrow: a.VCVTPD2PSY, doTruncate: a.VCVTTPD2DQY}[s.do](own(0), a.result(s))
	case doLaneBits64:
		a.VMOVMSKPD(own(0), a.general(s.out).As32())
	case doLaneBits32:
		a.VMOVMSKPS(own(0), a.general(s.out).As32())
	case doAll:
		bits := a.general(s.out).As32()
		a.VMOVMSKPD(own(0), bits)
		a.INCL(bits)
		a.SHRL(operand.U8(4), bits)
	case doPackings:
		a.set(a.general(s.out), tableOf(s.in[0].(laneOrder).permutations(8)))
	case doPermutation:
		a.VPMOVZXBD(operand.Mem{Base: a.general(s.in[0]), Index: a.general(s.in[1]), Scale: 8}, a.result(s))
	case doPermute:
		a.VPERMD(own(0), own(1), a.result(s))
	case doCount:
		a.POPCNTQ(a.general(s.out), a.general(s.out))
	default:
		panic(fmt.Sprint("AVX2 lacks action ", s.do))
	}
}

func (a *avx2Routine) arithmetic(s step) {
	var in []operand.Op
	for _, x := range s.in {
		if bits, ok := x.(number); ok {
			in = append(in, operand.U8(bits))
		} else {
			in = append(in, a.vectorOperand(x, shapeOf(s.out)))
		}
	}
	with := func(instruction func(...operand.Op), control operand.U8) func(...operand.Op) {
		return func(operands ...operand.Op) { instruction(append([]operand.Op{control}, operands...)...) }
	}
	plain := func(instruction func(_, _, _ operand.Op)) func(...operand.Op) {
		return func(o ...operand.Op) { instruction(o[0], o[1], o[2]) }
	}
	const lessQuietly, atMostQuietly, equalQuietly = 0x11, 0x12, 0
	switch s.do {
	case doSqrt:
		a.VSQRTPD(in[0], a.result(s))
	case doSwap:
		a.VPERMILPD(operand.U8(0b0101), in[0], a.result(s))
	case doChoose:
		a.VBLENDVPD(in[0], in[2], in[1], a.result(s))
	default:
		map[action]func(...operand.Op){
			doAdd: a.VADDPD, doSub: a.VSUBPD, doMul: a.VMULPD, doDiv: a.VDIVPD, doMin: a.VMINPD, doMax: a.VMAXPD,
			doLess: with(a.VCMPPD, lessQuietly), doAtMost: with(a.VCMPPD, atMostQuietly), doEqual: with(a.VCMPPD, equalQuietly),
			doAnd: plain(a.VPAND), doOr: plain(a.VPOR), doXor: plain(a.VPXOR), doUnless: plain(a.VPANDN),
			doAdd64: a.VPADDQ, doSub64: a.VPSUBQ, doGreater64: a.VPCMPGTQ,
			doAdd32: a.VPADDD, doSub32: a.VPSUBD, doMul32: a.VPMULLD, doMul16: a.VPMULLW, doEqual32: a.VPCMPEQD, doGreater32: a.VPCMPGTD,
			doMin32: a.VPMINUD, doMax32: a.VPMAXUD, doShiftRight32: a.VPSRAD, doAddPairs32: plain(a.VPHADDD),
			doFirsts: a.VUNPCKLPD, doSeconds: a.VUNPCKHPD, doZipLow32: a.VUNPCKLPS, doZipHigh32: a.VUNPCKHPS,
			doEvens32: with(a.VSHUFPS, 0b10_00_10_00), doOdds32: with(a.VSHUFPS, 0b11_01_11_01), doShuffleBytes: a.VPSHUFB,
		}[s.do](in[1], in[0], a.result(s))
	}
}
