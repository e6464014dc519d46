package contact

import "slices"

// Changes sorts a step's records by what became of their touch.
type Changes struct {
	began, ended []ShapePair
	held         []ShapePair // only those that may have other records, for other periodic images
}

func (c *Changes) Begins(yield func(ShapePair) bool) { c.each(c.began, c.ended, yield) }

func (c *Changes) Ends(yield func(ShapePair) bool) { c.each(c.ended, c.began, yield) }

// each yields each pair once, unless another record says that it touched all along: one of
// another periodic image, or one that took over when a change moved the pair to another family.
func (c *Changes) each(pairs, opposite []ShapePair, yield func(ShapePair) bool) {
	for i, pair := range pairs {
		_, undone := slices.BinarySearch(opposite, pair)
		_, kept := slices.BinarySearch(c.held, pair)
		if !undone && !kept && (i == 0 || pairs[i-1] != pair) && !yield(pair) {
			return
		}
	}
}

func (t *Table) FindChanges(out *Changes) {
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
		// Which book an end comes from depends on the grid's margins. Its place must not.
		slices.Sort(out.began)
		slices.Sort(out.ended)
		slices.Sort(out.held)
	}
}
