// Package record declares the flat, pointer-free records that cross between the stages of a step.
// They live here so that tuning can change a layout without breaking anyone's program.
//
// The kernel generator reads these types by reflection. Kernels move fields in neighbouring pairs,
// so after changing a struct run go generate.
package record
