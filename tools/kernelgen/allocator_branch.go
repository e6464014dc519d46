package main

import (
	"maps"
	"slices"
)

// fork is the allocator's side of an open opIf. Every value that outlives its start has a home that neither arm
// overwrites, so the arms need agree only on what they leave in registers.
type fork[R any] struct {
	homes        map[*value]place
	entry, other []vectorRegister[R] // at the start, and at the end of the other way
}

// openFork returns the register that holds the condition.
func (v *allocator[R]) openFork(condition *value) (R, *fork[R]) {
	v.settle(v.storesInBranch())
	for i := range v.registers {
		v.registers[i].pinned = v.registers[i].holds == condition
	}
	tested := v.register(condition)
	entry := slices.Clone(v.registers)
	return tested, &fork[R]{homes: maps.Clone(v.homes), entry: entry, other: entry}
}

// turnFork begins the second arm.
func (v *allocator[R]) turnFork(f *fork[R]) {
	f.other, v.registers, v.homes = v.registers, slices.Clone(f.entry), maps.Clone(f.homes)
}

func (v *allocator[R]) closeFork(f *fork[R]) {
	v.homes = f.homes
	for i := range v.registers {
		if r := &v.registers[i]; r.holds != f.other[i].holds {
			r.holds = nil
		}
	}
}

// storesInBranch lists the places that the branch which starts here writes.
func (v *allocator[R]) storesInBranch() (places []place) {
	depth := 0
	for _, ins := range v.p.code[v.now:] {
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

// settle gives every value that is still needed a home, other than the given places.
func (v *allocator[R]) settle(doomed []place) {
	for _, ins := range v.p.code[:v.now] {
		for _, x := range ins.out {
			if home, ok := v.homes[x]; v.nextUse(x, v.now+1) != never && (!ok || slices.Contains(doomed, home)) {
				v.homes[x] = v.mover.spill(v.register(x))
				v.find(x).pinned = false
			}
		}
	}
}
