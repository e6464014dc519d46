package store

import (
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// mergeSensors replaces the sensors of the edited rows with the new ones.
func (p *Proxies) mergeSensors(edits []record.Edit) {
	if len(p.Sensors)+len(p.newSensors) == 0 {
		return
	}
	old, added, merged := p.Sensors, p.newSensors, p.spareSensors[:0]
	for _, e := range edits {
		kept, fresh := countBefore(old, e.FirstRow), countBefore(added, e.EndRow)
		merged = append(append(merged, old[:kept]...), added[:fresh]...)
		old, added = old[countBefore(old, e.EndRow):], added[fresh:]
	}
	p.Sensors, p.spareSensors = append(merged, old...), p.Sensors
}

// countBefore returns how many of a sorted list's proxies are in lower rows.
func countBefore(list []Proxy, row record.Row) int {
	count, _ := slices.BinarySearchFunc(list, row, func(p Proxy, row record.Row) int { return int(p.Row - row) })
	return count
}

// SensorRange returns the places in Proxies.Sensors of those in a chunk's rows.
func (st *Store) SensorRange(chunk int) (first, end int) {
	if len(st.Proxies.Sensors) == 0 {
		return 0, 0
	}
	first, end = st.Chunks.Range(chunk)
	return countBefore(st.Proxies.Sensors, record.Row(first)), countBefore(st.Proxies.Sensors, record.Row(end))
}

// SensorsOf returns the sensors in a chunk's rows.
func (st *Store) SensorsOf(chunk int) []Proxy {
	first, end := st.SensorRange(chunk)
	return st.Proxies.Sensors[first:end]
}
