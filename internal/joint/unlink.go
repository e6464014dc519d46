package joint

import (
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// UnmarkBodies takes the mark of a joint off every body, before Load is used on the store that this set is in.
func (js *Set) UnmarkBodies() {
	for index := range soa.Live[Index](&js.Handles) {
		for _, body := range js.EndsOf(index) {
			js.store.Bodies[body].Flags &^= store.Jointed
		}
	}
}
