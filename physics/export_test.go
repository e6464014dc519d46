package physics

import "github.com/jostle/jostle/internal/store"

// EachPair visits the user data of the shapes of each pair that the last step found.
func EachPair(w *World, visit func(a, b uint64)) {
	for chunk := range w.store.Chunks.Count {
		for _, pair := range w.pairs.Of(chunk) {
			other := store.ShapeIndex(pair.B())
			if !pair.Fixed() {
				other = w.store.Proxies.List[pair.B()].Shape
			}
			visit(w.store.Shapes[w.store.Proxies.List[pair.A()].Shape].UserData, w.store.Shapes[other].UserData)
		}
	}
}

// Mending returns the chunks of contacts that have been linked so far, and the solver's tasks that have been packed.
func Mending(w *World) (links, packed int) { return w.contacts.Links(), w.solver.Packed() }
