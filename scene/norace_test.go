//go:build !race

package scene

const allocationScale = 1
