module github.com/jostle/jostle/internal/kernelgen

go 1.26

require github.com/mmcloughlin/avo v0.6.0 // indirect
