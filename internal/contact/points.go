package contact

import "github.com/jostle/jostle/geom"

// EachPoint visits the points at which awake bodies touched in the last step, with their normals. They come from the
// records, with no new collision test.
func (t *Table) EachPoint(add func(point, normal geom.Vec)) {
	now := &t.now
	for f, i := range now.records(now.linked) {
		bits := now.keys[f][i].bits
		a, b := &t.store.Shapes[bits.shapeA()], &t.store.Shapes[bits.shapeB()]
		if bits&parked != 0 || !now.touching(f, i) || !a.Exists() || !b.Exists() {
			continue
		}
		if f == discs {
			center := t.store.Center(t.store.Row(a.Body))
			normal := t.store.NearestImage(t.store.Center(t.store.Row(b.Body)).Sub(center)).Unit()
			add(center.AddScaled(normal, a.Radius), normal)
			continue
		}
		local := &now.locals[i]
		if local.Hidden || local.Restored {
			continue
		}
		if local.Swapped != (local.PlaneOnB != 0) {
			a, b = b, a
		}
		plane, points := t.store.Row(a.Body), t.store.Row(b.Body)
		normal, own := t.store.Rotation(plane).Apply(geom.V(local.NormalX, local.NormalY)), pointsOf(local)
		var gaps [2]float64 // up to a constant that both share
		for k, p := range own[:local.Count] {
			gaps[k] = t.store.Rotation(points).Apply(p).Dot(normal)
		}
		for k, p := range own[:local.Count] {
			if local.Count == 1 || gaps[k] < gaps[1-k]+min(t.store.ScaleFor(float64(a.Size)), t.store.ScaleFor(float64(b.Size))).Margin() {
				add(t.store.Center(points).Add(t.store.Rotation(points).Apply(p)).AddScaled(normal, -local.Radius), normal)
			}
		}
	}
}
