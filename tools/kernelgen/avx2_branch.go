package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// branch is an open opIf. Every value that outlives its start has a home that neither arm overwrites,
// so the arms need agree only on what they leave in registers.
type branch struct {
	label        string // where the other way goes on
	entry, other registerState
}

// registerState is what the registers hold at some point in the code.
type registerState struct {
	vectors   []vectorRegister
	homes     map[*value]place
	addresses addressCache
}

func (a *assembler) registerState() registerState {
	return registerState{slices.Clone(a.vectors.registers), maps.Clone(a.vectors.homes), a.addresses}
}

func (a *assembler) openBranch(condition *value) {
	v := a.vectors
	v.settle(a.storesInBranch())
	for i := range v.registers {
		v.registers[i].pinned = v.registers[i].holds == condition
	}
	a.VTESTPD(v.register(condition), v.register(condition))
	b := branch{label: fmt.Sprint("unless", v.now), entry: a.registerState()}
	b.other = b.entry
	a.JZ(operand.LabelRef(b.label))
	a.branches = append(a.branches, b)
}

// storesInBranch lists the places that the branch which starts here writes.
func (a *assembler) storesInBranch() (places []place) {
	depth := 0
	for _, ins := range a.p.code[a.vectors.now:] {
		depth += map[opcode]int{opIf: 1, opEndIf: -1}[ins.op]
		if depth == 0 {
			break
		}
		if ins.op == opStore {
			places = append(places, ins.place)
		}
	}
	return places
}

func (a *assembler) turnBranch() {
	b, end := &a.branches[len(a.branches)-1], fmt.Sprint("join", a.vectors.now)
	a.JMP(operand.LabelRef(end))
	a.Label(b.label)
	b.label, b.other = end, a.registerState()
	a.vectors.registers, a.vectors.homes, a.addresses = slices.Clone(b.entry.vectors), maps.Clone(b.entry.homes), b.entry.addresses
}

func (a *assembler) closeBranch() {
	b := a.branches[len(a.branches)-1]
	a.branches = a.branches[:len(a.branches)-1]
	a.Label(b.label)
	a.vectors.homes = b.entry.homes
	for i := range a.vectors.registers {
		if r := &a.vectors.registers[i]; r.holds != b.other.vectors[i].holds {
			r.holds = nil
		}
	}
	for i := range a.addresses.sets {
		if set := &a.addresses.sets[i]; *set != b.other.addresses.sets[i] {
			set.size = 0
		}
	}
	if a.addresses.table != b.other.addresses.table {
		a.addresses.table = ""
	}
}

// settle gives every value that is still needed a home, other than the given places.
func (v *allocator) settle(doomed []place) {
	for _, ins := range v.a.p.code[:v.now] {
		for _, x := range ins.out {
			if home, ok := v.homes[x]; v.nextUse(x, v.now+1) != never && (!ok || slices.Contains(doomed, home)) {
				v.homes[x] = v.a.spill(v.register(x))
				v.find(x).pinned = false
			}
		}
	}
}
