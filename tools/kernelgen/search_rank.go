package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/jostle/jostle/internal/record"
)

const distanceBits = math.MaxUint32 &^ (record.RankingCandidates - 1) // of a key

// rank fills in a record.Ranking, with a seeker in each 32-bit lane.
func (s searcher) rank() {
	s.Function("rankAssembly")
	s.Attributes(attr.NOSPLIT)
	s.SignatureExpr("func(ranking, points *byte)")
	field := fieldsOf[record.Ranking](s.Load(s.Param("ranking"), s.GP64()))
	keysEnd := s.measureKeys(field, s.Load(s.Param("points"), s.GP64()))
	s.selectKeys(field, keysEnd)
	s.judgeKeys(field)
	s.VZEROUPPER()
	s.RET()
}

// measureKeys writes every candidate's keys to Scratch, and returns where they end.
func (s searcher) measureKeys(field func(string) operand.Mem, points reg.Register) reg.Register {
	run, keys, listed := s.addressOf(field("Runs")), s.addressOf(field("Scratch")), s.addressOf(field("Points"))
	runs, point, end, offset := s.GP64(), s.GP64(), s.GP64(), s.GP64()
	mask, one, ordinal, index := s.repeated(distanceBits), s.repeated(1), s.repeated(0), s.YMM()
	s.MOVQ(field("RunCount"), runs)
	s.Label("run")
	s.MOVLQSX(at(run), point)
	s.MOVLQSX(at(run).Offset(4), end)
	s.VPBROADCASTD(at(run), index)
	s.Label("candidate")
	x, y := s.YMM(), s.YMM()
	s.LEAQ(at(point).Idx(point, 1), offset)
	s.VBROADCASTSD(at(points).Idx(offset, 8), x)
	s.VBROADCASTSD(at(points).Idx(offset, 8).Offset(8), y)
	var halves [2]reg.VecVirtual
	for i := range halves {
		dx, dy := s.YMM(), s.YMM()
		s.VSUBPD(field("X").Offset(i*vectorBytes), x, dx)
		s.VSUBPD(field("Y").Offset(i*vectorBytes), y, dy)
		s.VMULPD(dx, dx, dx)
		s.VMULPD(dy, dy, dy)
		s.VADDPD(dy, dx, dx)
		s.VCVTPD2PSY(dx, dx.AsX())
		halves[i] = dx
	}
	key, self := halves[0], s.YMM()
	s.VINSERTF128(operand.U8(1), halves[1].AsX(), key, key)
	s.VPCMPEQD(field("Self"), index, self)
	s.VPAND(mask, key, key)
	s.VPOR(ordinal, self, self)
	s.VPOR(self, key, key)
	s.VMOVDQU(key, at(keys))
	s.MOVL(point.As32(), at(listed))
	s.VPADDD(one, ordinal, ordinal)
	s.VPADDD(one, index, index)
	s.ADDQ(operand.U8(vectorBytes), keys)
	s.ADDQ(operand.U8(4), listed)
	s.INCQ(point)
	s.CMPQ(point, end)
	s.JLT(operand.LabelRef("candidate"))
	s.ADDQ(operand.U8(8), run)
	s.DECQ(runs)
	s.JNZ(operand.LabelRef("run"))
	return keys
}

// selectKeys puts the least Depth + 1 keys in Least. A pass sinks each key through a few registers, which
// keep the least, and leaves what comes out at the bottom for the next pass.
func (s searcher) selectKeys(field func(string) operand.Mem, keysEnd reg.Register) {
	least, left := s.addressOf(field("Least")), s.GP64()
	s.MOVQ(field("Depth"), left)
	s.Label("pass")
	var kept [record.RankingPass]reg.VecVirtual
	for i := range kept {
		kept[i] = s.repeated(math.MaxUint32)
	}
	keys, key := s.addressOf(field("Scratch")), s.YMM()
	s.Label("sink")
	s.VMOVDQU(at(keys), key)
	for _, k := range kept {
		greater := s.YMM()
		s.VPMAXUD(key, k, greater)
		s.VPMINUD(key, k, k)
		key = greater
	}
	s.VMOVDQU(key, at(keys))
	s.ADDQ(operand.U8(vectorBytes), keys)
	s.CMPQ(keys, keysEnd)
	s.JNE(operand.LabelRef("sink"))
	for i, k := range kept {
		s.VMOVDQU(k, at(least).Offset(i*vectorBytes))
	}
	s.ADDQ(operand.U32(len(kept)*vectorBytes), least)
	s.SUBQ(operand.U8(len(kept)), left)
	s.JGE(operand.LabelRef("pass"))
}

// judgeKeys sets Found and Doubt.
func (s searcher) judgeKeys(field func(string) operand.Mem) {
	least, left := s.addressOf(field("Least")), s.GP64()
	mask, found, doubt := s.repeated(distanceBits), s.repeated(0), s.repeated(0)
	limit, this, next := s.YMM(), s.YMM(), s.YMM()
	s.MOVQ(field("Depth"), left)
	s.VPBROADCASTD(field("Limit"), limit)
	s.VPAND(mask, limit, limit)
	s.Label("judge")
	s.VPAND(at(least), mask, this)
	s.VPAND(at(least).Offset(vectorBytes), mask, next)
	s.VPMINUD(limit, next, next)
	s.VPCMPEQD(this, next, next)
	s.VPOR(next, doubt, doubt)
	s.VPMINUD(limit, this, next)
	s.VPCMPEQD(this, next, next)
	s.VPSUBD(next, found, found)
	s.ADDQ(operand.U8(vectorBytes), least)
	s.DECQ(left)
	s.JNZ(operand.LabelRef("judge"))
	s.VMOVDQU(found, field("Found"))
	s.VMOVDQU(doubt, field("Doubt"))
}
