package query

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

const boxesPerTask = 2048

// listByRows makes an item of every awake shape.
func (qi *Index) listByRows() {
	st := qi.store
	qi.straysOnly, qi.fromProxies, qi.items = false, 0, qi.items[:0]
	for _, index := range st.Env.Body[:st.Rows.Awake()] {
		for s := range st.ShapesOf(&st.Bodies[index]) {
			qi.items = append(qi.items, Entry{Shape: s})
		}
	}
}

// listByProxies is listByRows when the log has every change since the step. It need not read the shapes' records.
func (qi *Index) listByProxies() {
	qi.straysOnly, qi.fromProxies = false, len(qi.store.Proxies.List)
	qi.items = buffer.Sized(qi.items, qi.fromProxies)
	qi.listSensors()
	for _, s := range qi.log.Shapes() {
		if qi.isAwake(s) {
			qi.items = append(qi.items, Entry{Shape: s})
		}
	}
}

// listSensors makes items of the step's sensors that have not changed.
func (qi *Index) listSensors() {
	for i := range qi.store.Proxies.Sensors {
		if s := qi.store.Proxies.Sensors[i].Shape; !qi.log.Has(s) {
			qi.items = append(qi.items, Entry{Shape: s})
		}
	}
}

// listStrays makes an item of each unchanged shape that the pairs' grid cannot answer for.
func (qi *Index) listStrays() {
	proxies := &qi.store.Proxies
	qi.straysOnly, qi.fromProxies, qi.items = true, 0, qi.items[:0]
	qi.strays, qi.found = buffer.Sized(qi.strays, len(proxies.List)), buffer.Extended(qi.found, (len(proxies.List)+boxesPerTask-1)/boxesPerTask)
	qi.store.Workers.Run(len(qi.found), qi.jobs.findStrays)
	for _, strays := range qi.found {
		for _, i := range strays {
			qi.items = append(qi.items, Entry{Shape: proxies.List[i].Shape})
		}
	}
	qi.listSensors()
}

// findStrays marks and lists the strays among one task's proxies. Bodies may have changed rows since the step.
func (qi *Index) findStrays(task, _ int) {
	st, found, changed := qi.store, qi.found[task][:0], len(qi.log.Shapes()) > 0
	for i := task * boxesPerTask; i < min((task+1)*boxesPerTask, len(qi.strays)); i++ {
		p := &st.Proxies.List[i]
		if qi.strays[i] = false; changed && qi.log.Has(p.Shape) {
			continue
		}
		row := st.RowNow(p.Row)
		// A row that has moved may not have kept its turn.
		if row != p.Row || qi.pairs.IsStray(p, st.Center(row).Sub(p.Center), p.Swing(st.Env.Turn[row])) {
			qi.strays[i], found = true, buffer.Append(found, record.Proxy(i), boxesPerTask/8)
		}
	}
	qi.found[task] = found
}

// build puts the listed items in the grid.
func (qi *Index) build() {
	qi.forgetLoose()
	qi.boxes, qi.catalog = buffer.Sized(qi.boxes, len(qi.items)), qi.store.Catalog.Compactions
	qi.store.Workers.Run((len(qi.items)+boxesPerTask-1)/boxesPerTask, qi.jobs.bound)
	qi.grid.BuildOn(qi.store.Workers, qi.boxes)
	qi.indexed += len(qi.items)
}

// boundTask describes one task's items. The proxy of a shape that has changed keeps its place, with an entry
// that no search reports.
func (qi *Index) boundTask(task, _ int) {
	st, changed := qi.store, len(qi.log.Shapes()) > 0
	traitsHold := st.Proxies.Catalog == st.Catalog.Compactions
	for i := task * boxesPerTask; i < min((task+1)*boxesPerTask, len(qi.items)); i++ {
		item := &qi.items[i]
		if i < qi.fromProxies {
			p := &st.Proxies.List[i]
			if item.Shape = p.Shape; changed && qi.log.Has(p.Shape) {
				item.Shape, qi.boxes[i] = store.NoShape, geom.AABB{Min: p.Center, Max: p.Center}.Grow(p.Reach)
				continue
			}
			if p.Flags&store.Centered != 0 && traitsHold {
				center := st.Center(st.RowNow(p.Row))
				item.traits, item.disc = st.Proxies.Traits[i], disc{center, p.Reach}
				qi.boxes[i] = geom.AABB{Min: center, Max: center}.Grow(p.Reach + st.ScaleFor(2*p.Reach).Feature())
				continue
			}
		}
		*item, qi.boxes[i] = qi.entryOf(item.Shape), qi.bounds(item.Shape)
	}
}

// isCurrent reports whether an item of the grid still stands for its shape.
func (qi *Index) isCurrent(item int) bool {
	s := qi.items[item].Shape
	return s != store.NoShape && !qi.isLoose(s)
}

func (qi *Index) traitsOf(e Entry) *store.Traits {
	if qi.past.has(e.Shape) {
		return qi.past.of(e.Shape).traits
	}
	return &qi.store.Catalog.Traits[e.traits]
}

func (qi *Index) entryOf(s store.ShapeIndex) Entry {
	if qi.past.has(s) {
		return Entry{Shape: s}
	}
	return Entry{Shape: s, traits: qi.store.Shapes[s].Traits}
}
