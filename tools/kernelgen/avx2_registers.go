package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2Vectors is the 16 vector registers. They are not left to avo, which does not spill.
type avx2Vectors struct {
	*allocator[reg.VecPhysical]
	a *assembler
}

func newAVX2Vectors(a *assembler) avx2Vectors {
	return avx2Vectors{newAllocator(a.p, a, []reg.VecPhysical{
		reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
		reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
	}), a}
}

// anywhere returns x in a register or in memory.
func (v avx2Vectors) anywhere(x *value) operand.Op {
	if home := v.homes[x]; !v.inRegister(x) && home.isOperand() {
		return v.a.address(home)
	}
	return v.register(x)
}
