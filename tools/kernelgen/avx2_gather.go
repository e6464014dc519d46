package main

import (
	"reflect"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// addressCache keeps the lanes' offsets for two elements, as a rule the two ends of a constraint.
// Tables whose elements have one size share them.
type addressCache struct {
	sets [2]struct {
		index     string
		computed  int
		size      uint64
		registers [record.Width]reg.GPPhysical
	}
	recent int
	table  string // whose start is in the scratch register
}

// tableStart returns a register that holds where a slice of record.Env starts, until the next call.
func (a *assembler) tableStart(table string) reg.GPPhysical {
	if a.addresses.table != table {
		a.addresses.table = table
		a.MOVQ(operand.Mem{Base: a.env, Disp: a.p.envField(inColumn, table).offset}, a.scratch)
	}
	return a.scratch
}

// laneAddresses returns the address of a number in each lane's element.
func (a *assembler) laneAddresses(e element, l leaf) (lanes [record.Width]operand.Mem) {
	const scale = 8 // every element's size is a multiple of it
	size, cache := uint64(e.recordType().Size()), &a.addresses
	if size%scale != 0 {
		panic(e.table + " has elements of an odd size")
	}
	holds := func(i int) bool {
		set := &cache.sets[i]
		return set.index == e.index && set.computed == e.computed && set.size == size
	}
	if !holds(cache.recent) {
		cache.recent = 1 - cache.recent
	}
	set := &cache.sets[cache.recent]
	if !holds(cache.recent) {
		set.index, set.computed, set.size = e.index, e.computed, size
		first := operand.Mem{Base: a.indices}
		if e.computed != 0 {
			first = a.computed[e.computed]
		} else if e.index != "" {
			first.Disp, _ = lookUp(reflect.TypeFor[record.Lanes](), e.index)
		}
		for lane, r := range set.registers {
			// One instruction loads and scales. The result is unsigned, so tables can reach 32 GB.
			if index := first.Offset(4 * lane); size == scale {
				a.MOVL(index, r.As32())
			} else {
				a.IMUL3L(operand.U32(size/scale), index, r.As32())
			}
		}
	}
	start := a.tableStart(e.table)
	for lane, r := range set.registers {
		lanes[lane] = operand.Mem{Base: start, Index: r, Scale: scale, Disp: l.offset}
	}
	if a.p.walk == overSlots && e.computed == 0 {
		a.prefetchBeyond(e.table, lanes[:], int(size))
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
		if kind := ins.cell[0].kind; kind != reflect.Float64 {
			a.VMOVSD(at[i], half.AsX())
			a.VMOVHPD(at[i+2], half.AsX(), half.AsX())
			map[reflect.Kind]func(...operand.Op){reflect.Float32: a.VCVTPS2PD, reflect.Int32: a.VCVTDQ2PD}[kind](half.AsX(), half)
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
		if kind := ins.cell[0].kind; kind != reflect.Float64 {
			map[reflect.Kind]func(...operand.Op){reflect.Float32: a.VCVTPD2PSY, reflect.Int32: a.VCVTTPD2DQY}[kind](half, half.AsX())
			a.VMOVLPD(half.AsX(), at[i])
			a.VMOVHPD(half.AsX(), at[i+2])
		} else {
			a.VMOVUPD(half.AsX(), at[i])
			a.VEXTRACTF128(operand.U8(1), half, at[i+2])
		}
	}
}
