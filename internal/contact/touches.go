package contact

import "slices"

// TouchChanges lists the pairs of shapes that began or ceased to touch in a step. Each list is sorted.
type TouchChanges struct {
	began, ended []ShapePair
	held         []ShapePair // only those that may have other records, for other periodic images
}

// FindTouchChanges fills out with the changes of the last step. It must follow the solve, since a contact that carried
// an impulse has touched.
func (t *Table) FindTouchChanges(out *TouchChanges) {
	periodic := t.store.IsPeriodic()
	out.began, out.ended, out.held = out.began[:0], out.ended[:0], out.held[:0]
	for i := range t.chunks {
		out.ended = append(out.ended, t.chunks[i].parted...)
	}
	out.ended = append(out.ended, t.orphans.parted...)
	for f, i := range t.now.records(t.now.linked) {
		switch bits, touching := t.now.keys[f][i].bits, t.now.touching(f, i); {
		case touching && bits&wasTouching == 0:
			out.began = append(out.began, bits.shapePair())
		case !touching && bits&wasTouching != 0:
			out.ended = append(out.ended, bits.shapePair())
		case touching && periodic && f == manifolds:
			out.held = append(out.held, bits.shapePair())
		}
	}
	if len(out.began)+len(out.ended) > 0 {
		// The order in which ends are found depends on the broad phase's margins. The order of events must not.
		slices.Sort(out.began)
		slices.Sort(out.ended)
		slices.Sort(out.held)
	}
}

// Begins yields the pairs that began to touch, in ascending order.
func (c *TouchChanges) Begins(yield func(ShapePair) bool) { c.each(c.began, c.ended, yield) }

// Ends yields the pairs that ceased to touch, in ascending order.
func (c *TouchChanges) Ends(yield func(ShapePair) bool) { c.each(c.ended, c.began, yield) }

// each yields each pair once, unless another record says that it touched all along: one of
// another periodic image, or one that took over when a change moved the pair to another family.
func (c *TouchChanges) each(pairs, opposite []ShapePair, yield func(ShapePair) bool) {
	for i, pair := range pairs {
		_, undone := slices.BinarySearch(opposite, pair)
		_, kept := slices.BinarySearch(c.held, pair)
		if !undone && !kept && (i == 0 || pairs[i-1] != pair) && !yield(pair) {
			return
		}
	}
}
