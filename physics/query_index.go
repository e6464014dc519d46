package physics

type queryIndex struct{}

func (w *World) shapeMoved(shapeIndex) {}
func (w *World) allMoved()             {}
