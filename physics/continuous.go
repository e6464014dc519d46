package physics

type continuous struct{}

func (w *World) noteFast(int) {}
func (w *World) sweepFast()   {}
