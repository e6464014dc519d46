package sweep

import (
	"github.com/jostle/jostle/internal/store"
)

// A fast shape can meet one that was too far away for the contact hook to be asked about it. The workers sweep such a
// pair as usual, and the hook is asked when the pair is about to be stopped.

// hookAllows reports whether the contact hook lets an impact be settled.
func (sw *Sweeper) hookAllows(e *impact) bool {
	list := sw.store.Proxies.List
	if !sw.contacts.Hook.Concerns(list[e.own].Shape, e.obstacle) {
		return true
	}
	own, obstacle := sw.pathSince(&list[e.own], e.when), store.Path{}
	if e.other == noProxy {
		obstacle = sw.store.FixedPath(e.obstacle)
	} else {
		obstacle = sw.pathSince(&list[e.other], e.when)
	}
	obstacle.Shift(e.shift)
	return sw.contacts.Hook.Allows(own.Shape, obstacle.Shape, own.Start(), obstacle.Start())
}

// hookAllowsAt is hookAllows for a core entry, at a fraction of two paths.
func (sw *Sweeper) hookAllowsAt(own, obstacle *store.Path, when float64) bool {
	hook := &sw.contacts.Hook
	return !hook.Concerns(own.Shape, obstacle.Shape) || hook.Allows(own.Shape, obstacle.Shape, own.At(when), obstacle.At(when))
}
