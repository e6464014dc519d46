package main

import "fmt"

// neonBranch is an open opIf.
type neonBranch struct {
	label        string // where the other way goes on
	vectors      *fork[halves]
	entry, other pointerCache // at the start, and at the end of the other way
}

func (k *neonKernel) openBranch(condition *value) {
	tested, vectors := k.vectors.openFork(condition)
	b := neonBranch{fmt.Sprint("unless", k.vectors.now), vectors, k.pointers, k.pointers}
	k.jump(b.label, "CBZ %v,", k.anyLane(k.inUse(condition, tested)))
	k.branches = append(k.branches, b)
}

func (k *neonKernel) turnBranch() {
	b, end := &k.branches[len(k.branches)-1], fmt.Sprint("join", k.vectors.now)
	k.jump(end, "B")
	k.label(b.label)
	k.vectors.turnFork(b.vectors)
	b.label, b.other, k.pointers = end, k.pointers, b.entry
}

func (k *neonKernel) closeBranch() {
	b := k.branches[len(k.branches)-1]
	k.branches = k.branches[:len(k.branches)-1]
	k.label(b.label)
	k.vectors.closeFork(b.vectors)
	k.pointers.keepCommon(b.other)
}
