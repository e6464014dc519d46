//go:build amd64.v3

package golden

const level = "v3"
