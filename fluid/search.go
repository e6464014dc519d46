package fluid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// grid sorts the particles. Its cells are two spacings high, so four particles in a row of it make about a square.
type grid struct {
	cellsort.Table
	x, y cellsort.Axis
}

// chunk is what belongs to one range of the particles.
type chunk struct {
	survey       survey
	env          record.Fluid // the fluid's columns, with this range's lists
	fastestSq    float64      // of those that are not adrift
	anyFastestSq float64
	runs         []record.Run
	shore        []shoreGroup
	compression  float64 // the sum over its particles
	shapes       []int32 // of the solids, those near it
	contacts     []contact
	touches      [record.Width]touches
}

// layGrid covers a box, and wraps if that would take too many cells.
func (f *Fluid) layGrid(box geom.AABB) {
	cell, size, most := geom.V(f.spacing, 2*f.spacing), box.Size(), float64(3*f.count+1024)
	columns, rows := math.Ceil(min(size.X/cell.X, most)), math.Ceil(min(size.Y/cell.Y, most))
	for columns*rows > most {
		if columns > 2*rows {
			columns = math.Ceil(columns / 2)
		} else {
			rows = math.Ceil(rows / 2)
		}
	}
	g := &f.grid
	g.Starts = buffer.Sized(g.Starts, int(most)+1) // at once, so that a fluid that spreads out does not allocate
	g.x, g.y = cellsort.NewAxis(box.Min.X, 0, cell.X, int(columns)), cellsort.NewAxis(box.Min.Y, 0, cell.Y, int(rows))
}

// sort puts the particles in the order of their cells.
func (f *Fluid) sort() {
	c, workers, padded := &f.columns, f.engine.Workers(), (f.count+record.Width-1)/record.Width*record.Width
	f.resize(padded)
	for _, column := range [...]*[]float64{&c.InvDensity, &c.Viscosity, &c.SumX, &c.SumY, &c.Stiffness, &c.AX, &c.AY, &c.DragX, &c.DragY} {
		*column = sized(*column, padded)
	}
	if f.clock.hasTension {
		c.Tension = buffer.Sized(c.Tension, padded)
	}
	f.spareIDs, f.spareKinds = sized(f.spareIDs, padded), sized(f.spareKinds, padded)
	f.grid.Reset(f.grid.x, f.grid.y, 1, f.count)
	workers.Run(len(f.chunks), f.jobs.locate)
	f.grid.Count()
	workers.Run(len(f.chunks), f.jobs.reorder)
	for k, spare := range f.spares() {
		buffer.Swap(f.kept()[k], spare)
	}
	buffer.Swap(&f.ids, &f.spareIDs)
	buffer.Swap(&f.kinds, &f.spareKinds)
	f.pad(padded)
}

// measure works out the links and the contacts, from new lists of neighbours if the particles have just been sorted.
func (f *Fluid) measure() {
	for i := range f.solids.shapes {
		s := &f.solids.shapes[i]
		if b := &f.solids.bodies[s.owner]; b.gone {
			s.box = noBox()
		} else if b.awake || f.clock.taken == 0 {
			s.box = s.convex.Bounds(b.pose).Grow((wallReach + skin) * f.spacing)
		}
	}
	f.engine.Workers().Run(len(f.chunks), f.jobs.measure)
}

// spares lists columns that a search works out anew. They take the sorted copies of the first that are kept.
func (f *Fluid) spares() [6]*[]float64 {
	c := &f.columns
	return [...]*[]float64{&c.SumX, &c.SumY, &c.AX, &c.AY, &c.Stiffness, &c.Pressure}
}

// pad fills the last group with particles that are far from all others.
func (f *Fluid) pad(padded int) {
	const far = 1e30
	c := &f.columns
	for i := f.count; i < padded; i++ {
		c.X[i], c.Y[i], c.VX[i], c.VY[i], c.Strain[i], c.Creep[i], c.InvDensity[i], c.Viscosity[i] = far, far, 0, 0, 0, 0, 0, 0
		if f.clock.hasTension {
			c.Tension[i] = 0
		}
	}
}

func (f *Fluid) locateChunk(chunk, _ int) {
	for i, end := f.chunkRange(chunk); i < end; i++ {
		f.grid.Keys[i] = f.grid.Key(f.position(i))
	}
}

// settleChunk ends a run, and finds the greatest speed.
func (f *Fluid) settleChunk(chunk, _ int) {
	first, end := f.groupRange(chunk)
	f.kernels.Settle(&f.chunks[chunk].env, first, end)
	fastestSq, anySq := 0.0, 0.0
	for i, end := f.chunkRange(chunk); i < end; i++ {
		if v := f.velocity(i); v.LenSq() > fastestSq {
			if anySq = max(anySq, v.LenSq()); !isAdrift(&f.solids.arena, f.position(i), v) {
				fastestSq = v.LenSq()
			}
		}
	}
	f.chunks[chunk].fastestSq, f.chunks[chunk].anyFastestSq = fastestSq, anySq
}

func (f *Fluid) reorderChunk(chunk, _ int) {
	first, end := f.chunkRange(chunk)
	var room [chunkSize]int32
	slots := room[:end-first]
	for k := range slots {
		slots[k] = f.grid.Slot(first + k)
	}
	kept := f.kept()
	for k, spare := range f.spares() {
		from, to := (*kept[k])[first:end], *spare
		for i, slot := range slots {
			to[slot] = from[i]
		}
	}
	c, traits := &f.columns, &f.clock.traits
	for k, slot := range slots {
		kind := f.kinds[first+k]
		t := &traits[kind%maxLiquids]
		f.spareIDs[slot], f.spareKinds[slot], c.InvDensity[slot], c.Viscosity[slot] = f.ids[first+k], kind, t.invDensity, t.viscosity
		if f.clock.hasTension {
			c.Tension[slot] = t.tension
		}
	}
}

// groupRange is chunkRange with the padding.
func (f *Fluid) groupRange(chunk int) (first, end int) {
	return chunk * chunkSize, min((chunk+1)*chunkSize, len(f.columns.X))
}

// listChunk makes a chunk's lists of neighbours, and notes the groups that may meet a shape before the next sort.
func (f *Fluid) listChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	first, end := f.chunkRange(chunk)
	box := noBox()
	for i := first; i < end && len(f.solids.shapes) > 0; i++ {
		stretch(&box, f.position(i))
	}
	c.shapes, c.shore = c.shapes[:0], c.shore[:0]
	for i := range f.solids.shapes {
		if f.solids.shapes[i].box.Overlaps(box) {
			c.shapes = append(c.shapes, int32(i))
		}
	}
	counts, listed, neighbors, links := c.env.Counts[:0], f.lists[worker][:0], c.env.Neighbors, c.env.Links
	for i := first; i < end; i += record.Width {
		before := len(listed)
		listed = f.listGroup(c, listed, i, min(i+record.Width, end))
		counts = append(counts, int32(len(listed)-before))
	}
	f.lists[worker], c.env = listed, f.columns
	c.env.Counts, c.env.Neighbors = counts, listed
	_, padded := f.groupRange(chunk)
	f.kernels.Sift(&c.env, first, padded)
	total := 0
	for _, count := range counts {
		total += int(count)
	}
	c.env.Neighbors, c.env.Links = sized(neighbors, total), sized(links, total)
	copy(c.env.Neighbors, listed)
}

func (f *Fluid) measureChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	first, end := f.chunkRange(chunk)
	if f.clock.isSorted {
		f.listChunk(chunk, worker)
	}
	c.env.FluidParams, c.contacts = f.columns.FluidParams, c.contacts[:0]
	for _, group := range c.shore {
		f.findContacts(c, group)
	}
	_, padded := f.groupRange(chunk)
	if f.kernels.Measure(&c.env, first, padded); f.clock.hasTension {
		f.kernels.Cohere(&c.env, first, padded)
	}
	f.addWalls(c)
	e := &c.env
	if f.clock.taken == 0 {
		c.compression = 0
		for _, density := range e.Pressure[first:end] {
			c.compression += num.Larger(density-1, 0)
		}
	}
	f.addFields(first, end)
	f.kernels.Prime(e, first, padded)
}

// addFields adds the world's fields, to one run of particles with the same layers at a time.
func (f *Fluid) addFields(first, end int) {
	c, layersOf := &f.columns, func(i int) uint64 { return f.liquids[f.kinds[i]].queryFilter().Layers }
	for from, to := first, end; from < end; from, to = to, end {
		if len(f.liquids) > 1 {
			for to = from + 1; to < end && layersOf(to) == layersOf(from); to++ {
			}
		}
		f.engine.AddFields(c.X[from:to], c.Y[from:to], c.VX[from:to], c.VY[from:to], c.AX[from:to], c.AY[from:to], f.clock.longestRun, layersOf(from))
	}
}

// sized is buffer.Extended with little headroom, since a fluid's memory is a multiple of these.
func sized[T any](list []T, length int) []T {
	if cap(list) < length {
		list = append(make([]T, 0, length+length/16+64), list...)
	}
	return list[:length]
}

// listGroup appends the particles in the cells around a group, and notes the shapes near it. If the group is spread out, as in
// spray or where a row of the grid ends, each of its particles looks for itself.
func (f *Fluid) listGroup(c *chunk, listed []int32, first, end int) []int32 {
	const compact = 6 // spacings
	box, reach := noBox(), f.columns.ListReach
	for i := first; i < end; i++ {
		stretch(&box, f.position(i))
	}
	runs := c.runs[:0]
	if size := box.Size(); size.X+size.Y <= compact*f.spacing {
		for run := range f.grid.Runs(f.grid.Cover(box.Grow(reach))) {
			runs = append(runs, run)
		}
		f.noteShore(c, first, end, box)
	} else {
		for i := first; i < end; i++ {
			for run := range f.grid.Runs(f.grid.Cover(around(f.position(i), reach))) {
				runs = append(runs, run)
			}
			f.noteShore(c, i, i+1, around(f.position(i), 0))
		}
		runs = mergeRuns(runs)
	}
	c.runs = runs
	count := len(listed)
	limit := count + mostCandidates
	listed = buffer.Extended(listed, limit)
	for _, run := range runs {
		room := listed[count:min(limit, count+int(run.End-run.First))]
		for k := range room {
			room[k] = run.First + int32(k)
		}
		count += len(room)
	}
	if count == limit { // the group's own particles may have been cut off, and the kernels need one
		if !slices.Contains(listed[limit-mostCandidates:], int32(first)) {
			listed[limit-1] = int32(first)
		}
	}
	return listed[:count]
}

// mergeRuns joins the runs that overlap.
func mergeRuns(runs []record.Run) []record.Run {
	runs = slices.DeleteFunc(runs, func(run record.Run) bool { return run.First == run.End })
	slices.SortFunc(runs, func(a, b record.Run) int { return int(a.First - b.First) })
	merged := runs[:1]
	for _, run := range runs[1:] {
		if last := &merged[len(merged)-1]; run.First <= last.End {
			last.End = max(last.End, run.End)
		} else {
			merged = append(merged, run)
		}
	}
	return merged
}
