//go:build !linux

package buffer

func adviseHuge[T any]([]T) {}
