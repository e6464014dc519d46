// Package fused is the positive control: every target fuses MulAdd.
package fused

func MulAdd(a, b, c float64) float64 { return a*b + c }
