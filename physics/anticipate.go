package physics

// horizon is how many steps ahead a contact's plane acts: the last relax already brakes for the
// next substep, and gravity adds a little to the travel.
func horizon(substeps int) float64 { return 1.05 + 1/float64(substeps) }
