package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/physics"
)

// issued counts the things of each kind that have been made. No number is used twice, so one that was removed stays stale.
type issued struct{ goals, exits, slowZones, lines, sources int }

// numbered is part of each thing that is kept in the order of its number.
type numbered struct{ id int }

func (n numbered) number() int { return n.id }

// find returns where in a list the thing with a number is.
func find[T interface{ number() int }](list []T, what string, id int) (int, error) {
	if id >= 0 && id < len(list) && list[id].number() == id {
		return id, nil
	}
	if at, found := slices.BinarySearchFunc(list, id, func(item T, id int) int { return cmp.Compare(item.number(), id) }); found {
		return at, nil
	}
	return 0, failure(physics.ErrStale, "there is no %s %d", what, id)
}

// remove takes the thing with a number out of a list.
func remove[T interface{ number() int }](list *[]T, what string, id int) error {
	at, err := find(*list, what, id)
	if err == nil {
		*list = slices.Delete(*list, at, at+1)
	}
	return err
}

// next returns the first number that has not been used.
func next(count *int) numbered {
	*count++
	return numbered{*count - 1}
}

const maxIssued = math.MaxInt32 - 1

func checkNumber(what string, count int) error {
	if count >= maxIssued {
		return failure(ErrTooLarge, "%d %s have been made, which is the limit", count, what)
	}
	return nil
}
