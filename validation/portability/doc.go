// Package portability holds the test that no simulation code uses a fused multiply-add.
//
// A fused instruction rounds once where a multiply and an add round twice. The compiler emits one
// on arm64 and at GOAMD64=v3 wherever it may, so a single unguarded a*b + c would make results
// depend on the machine. Writing float64(a*b) + c forbids it.
package portability
