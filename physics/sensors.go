package physics

type sensors struct{}

func (w *World) sensorAdded(shapeIndex)   {}
func (w *World) sensorRemoved(shapeIndex) {}
func (w *World) updateSensors()           {}
