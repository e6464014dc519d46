package main

import (
	"strconv"
	"unsafe"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

// The scan's tables, in one block.
const (
	packingsAt  = 0       // by mask of lanes, 8 bytes: those lanes, in the order of their entries
	rowLanesAt  = 8 * 256 // by entries left in a row, 4 bytes: the lanes that hold them
	scanSignsAt = rowLanesAt + 4*(record.LongRow+1)
)

func (g gridAssembler) scanTables() operand.Mem {
	laneOf := [record.ScanBlock]uint64{0, 1, 4, 5, 2, 3, 6, 7} // by entry, as VSHUFPS leaves them
	tables := g.StaticGlobal("scanTables")
	g.DataAttributes(attr.RODATA | attr.NOPTR)
	for mask := range 256 {
		packing, shift := uint64(0), 0
		for _, lane := range laneOf {
			if mask>>lane&1 != 0 {
				packing, shift = packing|lane<<shift, shift+8
			}
		}
		g.AddDatum(packingsAt+8*mask, operand.U64(packing))
	}
	lanes := uint32(0)
	for count := range record.LongRow + 1 {
		g.AddDatum(rowLanesAt+4*count, operand.U32(lanes))
		if count < record.ScanBlock {
			lanes |= 1 << laneOf[count]
		}
	}
	g.AddDatum(scanSignsAt, operand.U32(record.BoxSigns>>32))
	return tables
}

// scanner is the registers of the scan.
type scanner struct {
	gridAssembler
	scan, tables, starts, entries, level reg.GPVirtual
	left, hits, tests                    reg.GPVirtual
	owner, probe, signs, zero            reg.VecVirtual
}

func (g gridAssembler) scan() {
	tables := g.scanTables()
	g.begin("scanAssembly", "func(s *byte, first, end int) (next int)")
	s := scanner{
		gridAssembler: g, scan: g.argument("s"), tables: g.GP64(), starts: g.GP64(), entries: g.GP64(), level: g.GP64(),
		left: g.GP64(), hits: g.GP64(), tests: g.GP64(), owner: g.YMM(), probe: g.YMM(), signs: g.YMM(), zero: g.YMM(),
	}
	var layout record.Scan
	member := func(offset uintptr) operand.Mem { return memberAt(s.scan, offset) }
	item, temp := g.argument("first"), g.GP64()
	element := func(slice uintptr, size uint8) operand.Mem {
		g.MOVQ(member(slice), temp)
		return memberAt(temp, 0).Idx(item, size)
	}
	hitsSoFar := member(unsafe.Offsetof(layout.Hits))
	g.LEAQ(tables, s.tables)
	g.MOVQ(member(unsafe.Offsetof(layout.Starts)), s.starts)
	g.MOVQ(member(unsafe.Offsetof(layout.Entries)), s.entries)
	g.MOVQ(member(unsafe.Offsetof(layout.Levels)), s.level)
	g.XORL(s.hits.As32(), s.hits.As32())
	g.XORL(s.tests.As32(), s.tests.As32())
	g.VPBROADCASTD(memberAt(s.tables, scanSignsAt), s.signs)
	g.VPXOR(s.signs, s.signs, s.zero)

	g.Label("item")
	g.MOVQ(s.hits, hitsSoFar)
	g.Load(g.Param("end"), temp)
	g.CMPQ(item, temp)
	g.JGE(operand.LabelRef("done"))
	g.CMPQ(s.hits, operand.U32(record.FullScan))
	g.JHI(operand.LabelRef("done"))
	const sliceLength = 8
	g.CMPQ(member(unsafe.Offsetof(layout.Ranks)+sliceLength), operand.U8(0))
	g.JEQ(operand.LabelRef("levelled"))
	g.MOVBLZX(element(unsafe.Offsetof(layout.Ranks), 1), s.level.As32())
	g.IMUL3Q(operand.U8(unsafe.Sizeof(record.GridLevel{})), s.level, s.level)
	g.ADDQ(member(unsafe.Offsetof(layout.Levels)), s.level)
	g.Label("levelled")

	g.MOVL(item.As32(), member(unsafe.Offsetof(layout.Owners)).Idx(s.hits, 4))
	g.VMOVD(item.As32(), s.owner.AsX())
	g.VPBROADCASTD(s.owner.AsX(), s.owner)
	g.VPBROADCASTD(element(unsafe.Offsetof(layout.Keys), 8).Offset(4), s.probe)
	const swapHalves = operand.U8(0b10_11_00_01)
	g.VPSHUFLW(swapHalves, s.probe, s.probe)
	g.VPSHUFHW(swapHalves, s.probe, s.probe)
	first, _, stride := s.levelMembers()
	g.MOVL(element(unsafe.Offsetof(layout.Buckets), 4), s.left.As32())
	g.SUBL(first, s.left.As32())
	g.SUBL(stride, s.left.As32())
	g.DECL(s.left.As32())
	for row := range 3 {
		s.row("row" + strconv.Itoa(row))
	}
	g.INCQ(item)
	g.JMP(operand.LabelRef("item"))

	g.Label("done")
	g.MOVQ(s.tests, member(unsafe.Offsetof(layout.Tests)))
	g.finish(item)
}

func (s scanner) levelMembers() (first, mask, stride operand.Mem) {
	var layout record.GridLevel
	return memberAt(s.level, unsafe.Offsetof(layout.First)), memberAt(s.level, unsafe.Offsetof(layout.Mask)),
		memberAt(s.level, unsafe.Offsetof(layout.Stride))
}

// row tests the three cells from left on, and moves left to the row above.
func (s scanner) row(label string) {
	first, mask, stride := s.levelMembers()
	at, count, lanes := s.GP64(), s.GP64(), s.GP64()
	s.ANDL(mask, s.left.As32())
	s.LEAL(memberAt(s.left, 2), at.As32())
	s.CMPL(at.As32(), mask)
	s.JHI(operand.LabelRef("done"))
	s.ADDL(first, at.As32())
	s.MOVL(memberAt(s.starts, 4).Idx(at, 4), count.As32())
	s.MOVL(memberAt(s.starts, 0).Offset(-8).Idx(at, 4), at.As32())
	s.SUBL(at.As32(), count.As32())
	s.CMPL(count.As32(), operand.U8(record.LongRow))
	s.JHI(operand.LabelRef("done"))
	s.ADDL(count.As32(), s.tests.As32())
	s.ADDL(stride, s.left.As32())

	s.Label(label)
	block, items, boxes, above := memberAt(s.entries, 0).Idx(at, 8), s.YMM(), s.YMM(), s.YMM()
	s.VMOVDQU(block, boxes)
	s.VSHUFPS(operand.U8(0b10_00_10_00), block.Offset(32), boxes, items)
	s.VSHUFPS(operand.U8(0b11_01_11_01), block.Offset(32), boxes, boxes)
	s.VPADDD(s.probe, boxes, boxes)
	s.VPAND(s.signs, boxes, boxes)
	s.VPCMPEQD(s.zero, boxes, boxes)
	s.VPCMPGTD(s.owner, items, above)
	s.VPAND(above, boxes, boxes)
	s.VMOVMSKPS(boxes, lanes.As32())
	s.ANDL(memberAt(s.tables, rowLanesAt).Idx(count, 4), lanes.As32())
	s.VPMOVZXBD(memberAt(s.tables, packingsAt).Idx(lanes, 8), boxes)
	s.VPERMD(items, boxes, items)
	s.VMOVDQU(items, memberAt(s.scan, unsafe.Offsetof(record.Scan{}.Partners)).Idx(s.hits, 4))
	s.POPCNTL(lanes.As32(), lanes.As32())
	s.ADDQ(lanes, s.hits)
	s.ADDL(operand.U8(record.ScanBlock), at.As32())
	s.SUBL(operand.U8(record.ScanBlock), count.As32())
	s.JHI(operand.LabelRef(label))
}
