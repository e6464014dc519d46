package main

import (
	"fmt"
	"math/bits"
)

func emitNEONSearches(*library) ([]byte, error) {
	var file neonFile
	for _, r := range searches() {
		n := neonRoutine{neonFunction: neonFunction{file: &file}, scalars: map[*scalar]*neonRegister{}, vectors: map[*vector]halves{}}
		n.function(r)
	}
	return file.bytes(), nil
}

// neonRoutine writes one routine. A whole vector takes two registers, and a twin or a half takes one.
type neonRoutine struct {
	neonFunction
	scalars map[*scalar]*neonRegister
	vectors map[*vector]halves
}

func (n *neonRoutine) function(r *routine) {
	var previous step
	for _, s := range r.steps {
		switch {
		case s.do == doJump:
			n.branch(s, previous)
		case s.do < firstVectorAction:
			n.scalarStep(s)
		case s.do < doAdd:
			n.transfer(s)
		default:
			n.arithmetic(s)
		}
		previous = s
	}
	n.finish(r.name, 0, r.arguments.Bytes())
}

func (n *neonRoutine) general(in input) *neonRegister {
	s := in.(*scalar)
	if n.scalars[s] == nil {
		n.scalars[s] = newGeneral()
	}
	return n.scalars[s]
}

// based returns an address without its index.
func (n *neonRoutine) based(in input) neonAddress {
	if l, ok := in.(literal); ok {
		return n.constant(l[:]...)
	}
	at := in.(address)
	base := n.general(at.base)
	if at.index != nil {
		base = n.indexed(newGeneral(), base, n.general(at.index), at.scale)
	}
	return neonAddress{base: base, offset: at.offset}
}

// memory returns the operand for a load or store of one number.
func (n *neonRoutine) memory(in input, bytes int) neonOperand {
	switch at := in.(address); {
	case at.argument != "":
		return verbatim(fmt.Sprintf("%s+%d(FP)", at.argument, at.offset))
	case at.index != nil && at.offset == 0 && at.scale == bytes:
		return neonAddress{base: n.general(at.base), index: n.general(at.index), shift: bits.TrailingZeros(uint(bytes))}
	}
	return n.based(in)
}

func (n *neonRoutine) set(to *neonRegister, from input) *neonRegister {
	switch from := from.(type) {
	case table:
		at := n.constant(from...)
		n.asm("ADD %v, %v, %v", immediate(at.offset), at.base, to)
	case address:
		n.asm(map[int]string{1: "MOVBU", 4: "MOVWU", 8: "MOVD"}[from.bytes]+" %v, %v", n.memory(from, from.bytes), to)
	default:
		n.asm("MOVD %v, %v", n.scalarOperand(from), to)
	}
	return to
}

func (n *neonRoutine) scalarOperand(in input) neonOperand {
	switch in := in.(type) {
	case number:
		return immediate(int(in))
	case address:
		return n.set(newGeneral(), in)
	}
	return n.general(in)
}

func (n *neonRoutine) scalarStep(s step) {
	switch s.do {
	case doLabel:
		n.label(s.label)
	case doPrefetch:
		n.prefetchLines(neonAddress{base: n.general(s.in[0])}, 1)
	case doSet:
		n.set(n.general(s.out), s.in[0])
	case doStore:
		bytes := s.out.(address).bytes
		n.asm(map[int]string{4: "MOVW", 8: "MOVD"}[bytes]+" %v, %v", n.general(s.in[0]), n.memory(s.out, bytes))
	case doAddressOf:
		if at := s.in[0].(address); at.index != nil && at.offset == 0 {
			n.indexed(n.general(s.out), n.general(at.base), n.general(at.index), at.scale)
		} else {
			from := n.based(at)
			n.asm("ADD %v, %v, %v", immediate(from.offset), from.base, n.general(s.out))
		}
	case doMultiply:
		n.asm("MUL %v, %v", n.set(newGeneral(), s.in[0]), n.general(s.out))
	default:
		name := map[action]string{doIncrease: "ADD", doDecrease: "SUBS", doMask: "AND", doMerge: "ORR", doShiftLeft: "LSL", doShiftRight: "LSR"}[s.do]
		if isWord(s.in[0]) {
			name += "W"
		}
		n.asm(name+" %v, %v", n.scalarOperand(s.in[0]), n.general(s.out))
	}
}

func (n *neonRoutine) branch(s, previous step) {
	names := [...]string{always: "B", isEqual: "BEQ", isUnequal: "BNE", isLess: "BLT", isAtMost: "BLE", isGreater: "BGT", isAtLeast: "BGE"}
	switch {
	case s.test == always:
	case isWord(s.in[1]):
		n.asm("CMPW %v, %v", n.scalarOperand(s.in[1]), n.general(s.in[0]))
		names[isLess], names[isAtMost], names[isGreater], names[isAtLeast] = "BLO", "BLS", "BHI", "BHS"
	case !s.testsDifference(previous):
		n.asm("CMP %v, %v", n.scalarOperand(s.in[1]), n.general(s.in[0]))
	}
	n.jump(s.label, names[s.test])
}

func halvesOf(s shape) halves {
	if s == whole {
		return newHalves()
	}
	return twice(newVector())
}

// input returns the registers of a vector, or loads as much as a step of some shape reads.
func (n *neonRoutine) input(in input, s shape) halves {
	if v, ok := in.(*vector); ok {
		if n.vectors[v] == (halves{}) {
			panic("a vector is read that was never written")
		}
		return n.vectors[v]
	}
	if shapeOf(in) == twin {
		s = twin
	}
	loaded := halvesOf(s)
	n.loadHalves(n.based(in), loaded)
	return loaded
}

func (n *neonRoutine) result(s step) halves {
	out := s.out.(*vector)
	if n.vectors[out] == (halves{}) {
		n.vectors[out] = halvesOf(out.shape)
	}
	return n.vectors[out]
}

// transfer writes a step that loads, stores, or crosses between halves.
func (n *neonRoutine) transfer(s step) {
	own := func(i int) halves { return n.input(s.in[i], half) }
	switch s.do {
	case doLoad:
		if out := n.result(s); isVector(s.in[0]) {
			out.each(func(half int) { n.move(out[half], own(0)[half]) })
		} else {
			n.loadHalves(n.based(s.in[0]), out)
		}
	case doStoreVector:
		if shapeOf(s.in[0]) == half {
			n.asm("FMOVQ %v, %v", own(0)[0], n.based(s.out))
		} else {
			n.storeHalves(own(0), n.based(s.out))
		}
	case doStoreFirst:
		n.asm("FMOVD %v, %v", own(0)[0], n.memory(s.out, 8))
	case doSpread64:
		n.spread(s, "FMOVD", dupD, "D2", 8)
	case doSpread32:
		n.spread(s, "FMOVS", dupS, "S4", 4)
	case doJoin:
		n.vectors[s.out.(*vector)] = halves{own(0)[0], own(1)[0]}
	case doLow:
		n.vectors[s.out.(*vector)] = twice(own(0)[0])
	case doHigh:
		n.vectors[s.out.(*vector)] = twice(own(0)[1])
	case doWiden:
		n.widen(n.result(s), own(0)[0])
	case doNarrow:
		n.narrow(n.result(s)[0], own(0))
	case doTruncate:
		n.truncate(n.result(s)[0], own(0))
	case doLaneBits64, doLaneBits32:
		n.laneBits(s, own(0))
	case doAll:
		both := n.encode(and, newVector(), own(0)[0], own(0)[1])
		n.asm("FMOVD %v, %v", n.encode(uminvS, both, both), n.general(s.out))
		n.asm("AND $1, %v", n.general(s.out))
	default:
		n.pack(s)
	}
}

func isVector(in input) bool {
	_, ok := in.(*vector)
	return ok
}

func (n *neonRoutine) spread(s step, load string, duplicate encoding, lanes string, bytes int) {
	out := n.result(s)[0]
	if _, ok := s.in[0].(address); !ok {
		n.asm("VDUP %v, %v", n.general(s.in[0]), arranged{out, lanes})
		return
	}
	n.asm(load+" %v, %v", n.memory(s.in[0], bytes), out)
	n.encode(duplicate, out, out)
}

// laneBits narrows a mask to one register, leaves each lane its own bit, and adds the lanes up.
func (n *neonRoutine) laneBits(s step, mask halves) {
	lanes, weights, sum := mask[0], literal{2<<32 | 1, 8<<32 | 4}, addvS
	if s.do == doLaneBits64 {
		lanes = n.encode(uzp1S, newVector(), mask[0], mask[1])
	} else if shapeOf(s.in[0]) != half {
		lanes, weights, sum = n.encode(uzp1H, newVector(), mask[0], mask[1]), literal{0x0008_0004_0002_0001, 0x0080_0040_0020_0010}, addvH
	}
	weighted := n.encode(and, newVector(), lanes, n.input(weights, half)[0])
	n.asm("FMOVD %v, %v", n.encode(sum, weighted, weighted), n.general(s.out))
}

// pack looks bytes up in both registers of a vector. Only vectors can count bits, so the table has the counts too.
func (n *neonRoutine) pack(s step) {
	switch s.do {
	case doPackings:
		order := s.in[0].(laneOrder)
		packings := order.permutations(vectorBytes)
		for chosen := range uint(1) << len(order) {
			packings = append(packings, byte(bits.OnesCount(chosen)))
		}
		n.set(n.general(s.out), tableOf(packings))
	case doPermutation:
		n.loadHalves(neonAddress{base: n.indexed(newGeneral(), n.general(s.in[0]), n.general(s.in[1]), vectorBytes)}, n.result(s))
	case doPermute:
		from, permutation := n.input(s.in[0], whole), n.input(s.in[1], whole)
		from[0].pair, from[1].pair = &from, &from
		n.lanewise(tblOfTwo, n.result(s), twice(from[0]), permutation, twice(from[1]))
	case doCount:
		n.set(n.general(s.out), s.in[0].(*scalar).at(vectorBytes<<len(s.in[1].(laneOrder))).sized(1).element(s.out.(*scalar)))
	default:
		panic(fmt.Sprint("NEON lacks action ", s.do))
	}
}

func (n *neonRoutine) arithmetic(s step) {
	var in []halves
	for _, x := range s.in {
		if _, ok := x.(number); !ok {
			in = append(in, n.input(x, shapeOf(s.out)))
		}
	}
	switch out := n.result(s); s.do {
	case doMin:
		n.min(fcmgt, out, in[0], in[1])
	case doMax:
		n.max(fcmgt, out, in[0], in[1])
	case doChoose:
		n.choose(out, in[2], in[1], func(half int, spare *neonRegister) *neonRegister { return n.encode(cmltZeroD, spare, in[0][half]) })
	case doSwap:
		n.lanewise(ext8, out, in[0], in[0])
	case doShiftRight32:
		n.lanewise(sshrS(int(s.in[1].(number))), out, in[0])
	case doLess, doAtMost, doUnless:
		n.lanewise(map[action]encoding{doLess: fcmgt, doAtMost: fcmge, doUnless: bic}[s.do], out, in[1], in[0])
	default:
		n.lanewise(map[action]encoding{
			doAdd: fadd, doSub: fsub, doMul: fmul, doDiv: fdiv, doSqrt: fsqrt, doEqual: fcmeq, doAnd: and, doOr: orr, doXor: eor,
			doAdd64: addD, doSub64: subD, doGreater64: cmgtD,
			doAdd32: addS, doSub32: subS, doMul32: mulS, doMul16: mulH, doEqual32: cmeqS, doGreater32: cmgtS,
			doMin32: uminS, doMax32: umaxS, doAddPairs32: addpS,
			doFirsts: zip1D, doSeconds: zip2D, doZipLow32: zip1S, doZipHigh32: zip2S, doEvens32: uzp1S, doOdds32: uzp2S, doShuffleBytes: tbl,
		}[s.do], out, in...)
	}
}
