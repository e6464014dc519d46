package physics

type pastView struct{}
