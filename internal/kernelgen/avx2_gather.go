package main

import (
	"math/bits"
	"reflect"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// addressCache keeps the lanes' addresses for two elements, as a rule the two ends of a constraint.
type addressCache struct {
	sets [2]struct {
		holds     element // with no table: bare indices, which serve every column
		registers [record.Width]reg.GPPhysical
	}
	recent int
}

// laneAddresses returns the address of a number in each lane's element.
func (a *assembler) laneAddresses(e element, l leaf) (lanes [record.Width]operand.Mem) {
	table := operand.Mem{Base: a.env, Disp: envField(inColumn, e.table).offset}
	name := e.table
	isColumn, size := l.name == "", uint64(e.recordType().Size())
	if isColumn {
		e.table = ""
	}
	cache := &a.addresses
	if cache.sets[cache.recent].holds != e {
		cache.recent = 1 - cache.recent
	}
	set := &cache.sets[cache.recent]
	if set.holds != e {
		set.holds = e
		first := 0
		if e.index != "" {
			first, _ = lookUp(reflect.TypeFor[record.Lanes](), e.index)
		}
		for lane, r := range set.registers {
			a.MOVL(operand.Mem{Base: a.indices, Disp: first + 4*lane}, r.As32())
			if isColumn {
				continue
			}
			if bits.OnesCount64(size) == 1 {
				a.SHLQ(operand.U8(bits.TrailingZeros64(size)), r)
			} else {
				a.IMUL3Q(operand.U32(size), r, r)
			}
			a.ADDQ(table, r)
		}
	}
	if isColumn {
		a.MOVQ(table, a.scratch)
	}
	for lane, r := range set.registers {
		lanes[lane] = operand.Mem{Base: r, Disp: l.offset}
		if isColumn {
			lanes[lane] = operand.Mem{Base: a.scratch, Index: r, Scale: 8}
		}
	}
	if a.p.walk == overSlots {
		a.prefetchBeyond(name, lanes[:], int(size))
	}
	return lanes
}

// gather uses plain loads and shuffles, which beat the gather instructions on most processors.
// A pair comes in as (a0 b0 a2 b2) and (a1 b1 a3 b3), which two unpacks sort out.
func (a *assembler) gather(ins *instruction) {
	even, odd := a.vectors.temporary(), a.vectors.temporary()
	at := a.laneAddresses(ins.from, ins.cell[0])
	if len(ins.cell) == 1 {
		for i, half := range []reg.VecPhysical{even, odd} {
			a.VMOVSD(at[2*i], half.AsX())
			a.VMOVHPD(at[2*i+1], half.AsX(), half.AsX())
		}
		a.VINSERTF128(operand.U8(1), odd.AsX(), even, a.vectors.result(ins.out[0]))
		return
	}
	for i, half := range []reg.VecPhysical{even, odd} {
		if ins.cell[0].narrow {
			a.VMOVSD(at[i], half.AsX())
			a.VMOVHPD(at[i+2], half.AsX(), half.AsX())
			a.VCVTPS2PD(half.AsX(), half)
		} else {
			a.VMOVUPD(at[i], half.AsX())
			a.VINSERTF128(operand.U8(1), at[i+2], half, half)
		}
	}
	for i, unpack := range []func(...operand.Op){a.VUNPCKLPD, a.VUNPCKHPD} {
		if ins.out[i].used {
			unpack(odd, even, a.vectors.result(ins.out[i]))
		}
	}
}

func (a *assembler) scatter(ins *instruction) {
	first, last := a.vectors.register(ins.in[0]), a.vectors.register(ins.in[len(ins.in)-1])
	half := a.vectors.temporary()
	at := a.laneAddresses(ins.from, ins.cell[0])
	if len(ins.cell) == 1 {
		a.VEXTRACTF128(operand.U8(1), first, half.AsX())
		for i, from := range []reg.VecPhysical{first, half} {
			a.VMOVLPD(from.AsX(), at[2*i])
			a.VMOVHPD(from.AsX(), at[2*i+1])
		}
		return
	}
	for i, unpack := range []func(...operand.Op){a.VUNPCKLPD, a.VUNPCKHPD} {
		unpack(last, first, half)
		if ins.cell[0].narrow {
			a.VCVTPD2PSY(half, half.AsX())
			a.VMOVLPD(half.AsX(), at[i])
			a.VMOVHPD(half.AsX(), at[i+2])
		} else {
			a.VMOVUPD(half.AsX(), at[i])
			a.VEXTRACTF128(operand.U8(1), half, at[i+2])
		}
	}
}
