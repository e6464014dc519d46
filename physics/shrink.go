package physics

import "github.com/jostle/jostle/internal/store"

// Every array keeps the size that it has once needed, so that steps allocate nothing. A world gives that memory back
// when it has shrunk to under one part in shrinkShare, by more than fewObjects bodies, shapes and joints.
const shrinkShare, fewObjects = 8, 4096

// shrink moves a world that has become much smaller into new owners. It goes by a snapshot, which no result can show.
func (w *World) shrink() {
	size := w.store.BodyHandles.Held() + w.store.ShapeHandles.Held() + w.joints.Handles.Held()
	if w.largest = max(w.largest, size); shrinkShare*size+fewObjects > w.largest {
		return
	}
	w.largest, w.staging = size, nil
	if w.stage(w.AppendSnapshot(nil)) == nil {
		old := w.store
		w.assemble(store.New(old.Settings, old.Workers, old.Kernels))
		w.store.TakeJournal(old)
		w.inner, w.runaways, w.flight, w.flow, w.blasted = innerSteps{}, runaways{}, flight{}, flow{}, nil
		w.events, w.bulk = eventLog{}, bulkQuery{}
		w.caps = speedCaps{}
		w.bindJobs()
		w.adopt(&w.staging.World)
		if w.history != nil {
			w.history.shrink()
		}
	}
	w.staging = nil
}
