// Package rounded is the negative control: the conversion forbids fusing.
package rounded

func MulAdd(a, b, c float64) float64 { return float64(a*b) + c }
