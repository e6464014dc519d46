package physics

import (
	"reflect"

	"github.com/jostle/jostle/internal/store"
)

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

// Indexed returns how many shapes have ever been put in the grid for queries.
func Indexed(w *World) int {
	indexed, _ := w.queries.Work()
	return indexed
}

// Room returns the most bodies, shapes and joints that the world's arrays have held. It falls when the world shrinks.
func Room(w *World) int { return w.largest }

// Articulations returns how many jointed sets the last step solved directly.
func Articulations(w *World) int {
	return reflect.ValueOf(w.solver).Elem().FieldByName("articulations").FieldByName("All").Len()
}
