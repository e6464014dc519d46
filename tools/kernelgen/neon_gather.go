package main

import "reflect"

// gather takes two lanes at a time. A pair comes in as (a0 b0) and (a1 b1), which two zips sort out.
func (k *neonKernel) gather(ins *instruction) {
	outs, kind := map[int]halves{}, ins.cell[0].kind
	for i, out := range ins.out {
		if out.used {
			outs[i] = k.vectors.result(out)
		}
	}
	at, move := k.laneAddresses(ins.from, ins.cell[0]), moveOf(ins.cell)
	for half := range 2 {
		even, odd := newVector(), newVector()
		k.asm(move, at[2*half], even)
		k.asm(move, at[2*half+1], odd)
		if kind != reflect.Float64 {
			k.encode(zip1S, even, even, odd)
		}
		for i := range ins.out {
			switch out := outs[i][half]; {
			case out == nil:
			case kind == reflect.Float32:
				k.encode([]encoding{fcvtl, fcvtl2}[i], out, even)
			case kind == reflect.Int32:
				k.encode(scvtf, out, k.encode([]encoding{sxtl, sxtl2}[i], out, even))
			default:
				k.encode([]encoding{zip1D, zip2D}[i], out, even, odd)
			}
		}
	}
}

func (k *neonKernel) scatter(ins *instruction) {
	first, last := k.input(ins.in[0]), k.input(ins.in[len(ins.in)-1])
	for lane, at := range k.laneAddresses(ins.from, ins.cell[0]) {
		cell := first[lane/2]
		if len(ins.cell) == 2 || lane%2 == 1 {
			cell = k.encode([]encoding{zip1D, zip2D}[lane%2], newVector(), cell, last[lane/2])
		}
		if kind := ins.cell[0].kind; kind == reflect.Float32 {
			k.encode(fcvtn, cell, cell)
		} else if kind == reflect.Int32 {
			k.encode(sqxtn, cell, k.encode(fcvtzs, cell, cell))
		}
		k.asm(moveOf(ins.cell), cell, at)
	}
}

// moveOf returns the instruction that loads or stores one lane's cell, and no byte beyond it.
func moveOf(cell []leaf) string {
	if len(cell) == 2 && cell[0].kind == reflect.Float64 {
		return "FMOVQ %v, %v"
	}
	return "FMOVD %v, %v"
}
