package fluid

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// chunk is what belongs to one range of the particles.
type chunk struct {
	survey       survey
	env          record.Fluid // the fluid's columns, with this range's lists
	fastestSq    float64      // of those that are not adrift
	anyFastestSq float64
	shore        []shoreGroup
	compression  float64 // the sum over its particles
	shapes       []int32 // of the solids, those near it
	contacts     []contact
	ashore       [chunkSize / 64]uint64 // a bit for each particle that has a contact
	edges        []surfaceEdge
}

// sort puts the particles in the order of their cells.
func (f *Fluid) sort() {
	c, workers, padded := &f.columns, f.engine.Workers(), (f.count+record.Width-1)/record.Width*record.Width
	f.resize(padded)
	for _, column := range [...]*[]float64{&c.InvDensity, &c.SumX, &c.SumY, &c.Stiffness, &c.AX, &c.AY} {
		*column = sized(*column, padded)
	}
	s := &c.Shared
	for _, column := range [...]*[]float32{&s.CoarseX, &s.CoarseY, &s.FineX, &s.FineY, &s.VX, &s.VY, &s.Pressure, &s.Viscosity} {
		*column = sized(*column, padded)
	}
	f.spareIDs, f.spareKinds, f.spareMarks = sized(f.spareIDs, padded), sized(f.spareKinds, padded), sized(f.spareMarks, padded)
	f.grid.reset(f.count)
	workers.Run(len(f.chunks), f.jobs.locate)
	f.grid.Count()
	workers.Run(len(f.chunks), f.jobs.reorder)
	for k, spare := range f.spares() {
		buffer.Swap(f.kept()[k], spare)
	}
	c.Rate = c.SumX
	buffer.Swap(&f.ids, &f.spareIDs)
	buffer.Swap(&f.kinds, &f.spareKinds)
	buffer.Swap(&f.marks, &f.spareMarks)
	f.pad(padded)
}

// measure works out the links and the contacts, from new lists of neighbours if the particles have just been sorted.
// It ends with the pressures of the run's first substep.
func (f *Fluid) measure() {
	for i := range f.solids.shapes {
		s := &f.solids.shapes[i]
		if b := &f.solids.bodies[s.owner]; b.gone {
			s.box = noBox()
		} else if b.awake || f.clock.taken == 0 {
			s.box = s.convex.Bounds(b.pose).Grow((wallReach + skin) * f.spacing)
		}
	}
	f.engine.Workers().Run(len(f.chunks), f.jobs.share)
	f.raiseScreens()
	f.engine.Workers().Run(len(f.chunks), f.jobs.measure)
	f.pullSurface()
}

// spares lists columns that a search works out anew. They take the sorted copies of the first that are kept.
func (f *Fluid) spares() [6]*[]float64 {
	c := &f.columns
	return [...]*[]float64{&c.SumX, &c.SumY, &c.AX, &c.AY, &c.Stiffness, &c.Pressure}
}

// pad fills the last group with particles that are far from all others.
func (f *Fluid) pad(padded int) {
	c, far := &f.columns, 1e20*f.spacing
	for i := f.count; i < padded; i++ {
		c.X[i], c.Y[i], c.VX[i], c.VY[i], c.Strain[i], c.Creep[i], c.InvDensity[i], c.Shared.Viscosity[i] = far, far, 0, 0, 0, 0, 0, 0
	}
}

// locateChunk files the particles by where they will be in the middle of the run, as Share has them.
func (f *Fluid) locateChunk(chunk, _ int) {
	first, end := f.chunkRange(chunk)
	c, g, lead := &f.columns, &f.grid, f.columns.Lead
	x, y, vx, vy, keys := c.X[first:end], c.Y[first:end], c.VX[first:end], c.VY[first:end], g.Keys[first:end]
	for i := range keys {
		keys[i] = g.key(Vec{X: x[i], Y: y[i]}.AddScaled(Vec{X: vx[i], Y: vy[i]}, lead))
	}
}

// shareChunk does what a chunk must before its neighbours can be measured, and finds its contacts.
func (f *Fluid) shareChunk(chunk, _ int) {
	c := &f.chunks[chunk]
	first, end := f.chunkRange(chunk)
	shoreRoom, contactRoom := cap(c.shore), cap(c.contacts)
	if f.clock.isSorted {
		f.fillTraits(first, end)
		f.findShore(c, first, end)
	}
	var near [record.Width]touches
	c.contacts = c.contacts[:0]
	for _, group := range c.shore {
		f.findContacts(c, group, &near)
	}
	c.shore, c.contacts = withHeadroom(c.shore, shoreRoom), withHeadroom(c.contacts, contactRoom)
	_, padded := f.groupRange(chunk)
	f.kernels.Share(&f.columns, first, padded)
}

// settleChunk ends a run, and finds the greatest speed.
func (f *Fluid) settleChunk(chunk, _ int) {
	first, end := f.groupRange(chunk)
	f.kernels.Settle(&f.chunks[chunk].env, first, end)
	first, end = f.chunkRange(chunk)
	vx, vy, anySq, fastest := f.columns.VX[first:end], f.columns.VY[first:end], 0.0, first
	for i := range vx {
		if speedSq := (Vec{X: vx[i], Y: vy[i]}).LenSq(); speedSq > anySq {
			anySq, fastest = speedSq, first+i
		}
	}
	fastestSq := anySq
	if isAdrift(&f.solids.arena, f.position(fastest), f.velocity(fastest)) {
		fastestSq = 0
		for i := first; i < end; i++ {
			if v := f.velocity(i); v.LenSq() > fastestSq && !isAdrift(&f.solids.arena, f.position(i), v) {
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
		scatter(*spare, (*kept[k])[first:end], slots)
	}
	scatter(f.spareIDs, f.ids[first:end], slots)
	scatter(f.spareKinds, f.kinds[first:end], slots)
	scatter(f.grid.sorted, f.grid.Keys[first:end], slots)
	if f.rest.seconds > 0 {
		scatter(f.spareMarks, f.marks[first:end], slots)
	}
}

func scatter[T any](to, from []T, slots []int32) {
	for i, slot := range slots[:len(from)] {
		to[slot] = from[i]
	}
}

// fillTraits follows a sort.
func (f *Fluid) fillTraits(first, end int) {
	c, traits, kinds := &f.columns, &f.clock.traits, f.kinds[first:end]
	invDensity, viscosity := c.InvDensity[first:end], c.Shared.Viscosity[first:end]
	for i, kind := range kinds {
		invDensity[i], viscosity[i] = traits[kind%maxLiquids].invDensity, traits[kind%maxLiquids].viscosity
	}
}

// groupRange is chunkRange with the padding.
func (f *Fluid) groupRange(chunk int) (first, end int) {
	return chunk * chunkSize, min((chunk+1)*chunkSize, len(f.columns.X))
}

// listChunk makes a chunk's lists of neighbours. The candidates are many, so they are sifted a batch at a time.
func (f *Fluid) listChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	first, padded := f.groupRange(chunk)
	counts, neighbors, links := sized(c.env.Counts, (padded-first)/record.Width), c.env.Neighbors[:0], c.env.Links
	c.env = f.columns
	for from := first; from < padded; from += siftBatch {
		to, listed := min(from+siftBatch, padded), f.lists[worker][:0]
		batch := counts[(from-first)/record.Width : (to-first)/record.Width]
		for group := range batch {
			i, before := from+group*record.Width, len(listed)
			listed = buffer.Extended(listed, before+mostCandidates+listSlack)
			count := f.grid.listGroup((*[mostCandidates + listSlack]int32)(listed[before:]), i, min(i+record.Width, f.count))
			listed, batch[group] = listed[:before+count], int32(count)
		}
		f.lists[worker], c.env.Counts, c.env.Neighbors = listed, batch, listed
		f.kernels.Sift(&c.env, from, to)
		before, total := len(neighbors), len(neighbors)
		for _, count := range batch {
			total += int(count)
		}
		neighbors = sized(neighbors, total)
		copy(neighbors[before:], listed)
	}
	c.env.Counts, c.env.Neighbors, c.env.Links = counts, neighbors, sized(links, len(neighbors))
}

func (f *Fluid) measureChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	first, end := f.chunkRange(chunk)
	if f.clock.isSorted {
		f.listChunk(chunk, worker)
	}
	c.env.FluidParams, c.env.Shared, c.env.HiddenX, c.env.HiddenY = f.columns.FluidParams, f.columns.Shared, f.columns.HiddenX, f.columns.HiddenY
	_, padded := f.groupRange(chunk)
	f.kernels.Span(&c.env, first, padded)
	switch {
	case f.solids.isScreened:
		f.kernels.Screen(&c.env, first, padded)
		f.addFading(c)
	case f.clock.isCoasting:
		f.kernels.Coast(&c.env, first, padded)
	default:
		f.kernels.Measure(&c.env, first, padded)
	}
	f.traceSurface(c, first, end)
	f.addWalls(c)
	f.squeeze(c, first, padded)
	e := &c.env
	if f.clock.taken == 0 {
		c.compression = 0
		for i, density := range e.Pressure[first:end] {
			c.compression += max(density-1-float64(e.Rate[first+i]*(e.Lead+e.H)), 0)
		}
	}
	f.kernels.Prime(e, first, padded)
	f.addFields(first, end)
	f.kernels.Press(e, first, padded)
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

// sized is buffer.Extended with little headroom, since a fluid's memory is a multiple of these. A list that is new or
// grows in one jump gets only what the allocator rounds it up by.
func sized[T any](list []T, length int) []T {
	if cap(list) < length {
		list = append(slices.Grow([]T(nil), max(length, cap(list)+cap(list)/32)), list...)
	}
	return list[:length]
}

// withHeadroom gives a list that has outgrown the room it had enough for its length to wander. Append may leave none, or double.
func withHeadroom[T any](list []T, had int) []T {
	if len(list) <= had {
		return list
	}
	return append(make([]T, 0, len(list)+len(list)/4+4), list...)
}

// appendNeighbors appends the particles that one is linked to.
func (f *Fluid) appendNeighbors(list []int32, i int32) []int32 {
	lists, group, listed := &f.chunks[i/chunkSize].env, i%chunkSize/record.Width, int32(0)
	for _, count := range lists.Counts[:group] {
		listed += count
	}
	for entry := listed; entry < listed+lists.Counts[group]; entry++ {
		for half, link := range lists.Links[entry][i%record.Width] {
			if link != 0 {
				list = append(list, 2*lists.Neighbors[entry]+int32(half))
			}
		}
	}
	return list
}
