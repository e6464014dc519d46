package physics

// EachPair visits the user data of the shapes of each pair that the last step found.
func EachPair(w *World, visit func(a, b uint64)) {
	for chunk := range w.chunks.Count {
		for _, pair := range w.finder.Pairs(chunk) {
			other := shapeIndex(pair.B())
			if !pair.Fixed() {
				other = w.proxies.list[pair.B()].shape
			}
			visit(w.shapes[w.proxies.list[pair.A()].shape].userData, w.shapes[other].userData)
		}
	}
}
