//go:build race

package scene

// allocationScale allows for builds with the race detector, where growing a slice allocates twice.
const allocationScale = 2
