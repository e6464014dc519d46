package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/neighbors"
)

// NeighborList holds the neighbours of many bodies. The zero value is ready for [World.AllNeighbors],
// which reuses its memory. It must not be copied after that.
type NeighborList struct {
	// Bodies are those that sought or could be found, in an order that keeps near ones together, and
	// that depends only on the world's state. Pass them to [World.Read] for columns with the same indices.
	Bodies []Body

	search neighbors.List
}

// Of returns the neighbours of Bodies[i], as indices into Bodies. With a Near.Count they come nearest
// first, and of equals the lowest Index; without, in an order that depends only on the world's state.
func (l *NeighborList) Of(i int) []int32 { return l.search.Of(i) }

// AllNeighbors finds, on the world's workers, the neighbours of every body that the filter seekers
// finds: the same ones as [World.AppendNeighbors], many times faster. Lists that would take gigabytes
// are an error. After an error the list is empty.
func (w *World) AllNeighbors(list *NeighborList, seekers Filter, near Near) error {
	if list == nil {
		return fmt.Errorf("physics: %w: the NeighborList is nil", ErrInvalid)
	}
	list.search.Clear()
	spec, err := near.checked(w)
	if err == nil {
		w.queries.Lock() // another query may want the workers, to build its index
		defer w.queries.Unlock()
		w.store.Workers.Hold(true)
		defer w.store.Workers.Hold(false)
		err = list.search.Search(w.store, w.queryOptions(&seekers), spec)
	}
	list.Bodies = buffer.Sized(list.Bodies, list.search.Len())
	for i := range list.Bodies {
		list.Bodies[i] = Body{list.search.Body(i)}
	}
	return err
}
