package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// branch is an open opIf.
type branch struct {
	label        string // where the other way goes on
	vectors      *fork[reg.VecPhysical]
	entry, other addressCache // at the start, and at the end of the other way
}

func (a *assembler) openBranch(condition *value) {
	tested, vectors := a.vectors.openFork(condition)
	b := branch{fmt.Sprint("unless", a.vectors.now), vectors, a.addresses, a.addresses}
	a.VTESTPD(tested, tested)
	a.JZ(operand.LabelRef(b.label))
	a.branches = append(a.branches, b)
}

func (a *assembler) turnBranch() {
	b, end := &a.branches[len(a.branches)-1], fmt.Sprint("join", a.vectors.now)
	a.JMP(operand.LabelRef(end))
	a.Label(b.label)
	a.vectors.turnFork(b.vectors)
	b.label, b.other, a.addresses = end, a.addresses, b.entry
}

func (a *assembler) closeBranch() {
	b := a.branches[len(a.branches)-1]
	a.branches = a.branches[:len(a.branches)-1]
	a.Label(b.label)
	a.vectors.closeFork(b.vectors)
	for i := range a.addresses.sets {
		if set := &a.addresses.sets[i]; *set != b.other.sets[i] {
			set.size = 0
		}
	}
	if a.addresses.table != b.other.table {
		a.addresses.table = ""
	}
}
