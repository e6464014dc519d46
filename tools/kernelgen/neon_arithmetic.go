package main

// These are the operations on 256 bits that kernels and routines have in common.

// lanewise writes an instruction for each half.
func (f *neonFunction) lanewise(e encoding, out halves, in ...halves) {
	out.each(func(half int) {
		registers := []*neonRegister{out[half]}
		for _, h := range in {
			registers = append(registers, h[half])
		}
		f.encode(e, registers...)
	})
}

func (f *neonFunction) move(to, from *neonRegister) {
	if to != from {
		f.encode(mov, to, from, from)
	}
}

// choose gives yes where a mask holds. The mask of a half is asked for with a register in which it may be made.
// Each of the three instructions that select overwrites another of its inputs.
func (f *neonFunction) choose(out, yes, no halves, mask func(half int, spare *neonRegister) *neonRegister) {
	out.each(func(half int) {
		switch out, yes, no := out[half], yes[half], no[half]; out {
		case no:
			f.encode(bit, out, yes, mask(half, newVector()))
		case yes:
			f.encode(bif, out, no, mask(half, newVector()))
		default:
			f.move(out, mask(half, out))
			f.encode(bsl, out, yes, no)
		}
	})
}

// min and max compare and select, since fmin and fmax treat zeros and NaN otherwise than the portable kernels do.
func (f *neonFunction) min(greater encoding, out, a, b halves) {
	f.choose(out, a, b, func(half int, spare *neonRegister) *neonRegister { return f.encode(greater, spare, b[half], a[half]) })
}

func (f *neonFunction) max(greater encoding, out, a, b halves) {
	f.choose(out, a, b, func(half int, spare *neonRegister) *neonRegister { return f.encode(greater, spare, a[half], b[half]) })
}

// notNegative is max with 0, which then needs no register.
func (f *neonFunction) notNegative(out, a halves) {
	out.each(func(half int) { f.encode(and, out[half], a[half], f.encode(fcmgtZero, newVector(), a[half])) })
}

// widen turns four float32 into float64. They may be in the lower half of the result.
func (f *neonFunction) widen(out halves, in *neonRegister) {
	f.encode(fcvtl2, out[1], in)
	f.encode(fcvtl, out[0], in)
}

// widenWhole is like widen, from int32.
func (f *neonFunction) widenWhole(out halves, in *neonRegister) {
	f.encode(scvtf, out[1], f.encode(sxtl2, out[1], in))
	f.encode(scvtf, out[0], f.encode(sxtl, out[0], in))
}

// narrow turns four float64 into float32, in a register other than their upper half.
func (f *neonFunction) narrow(out *neonRegister, in halves) *neonRegister {
	f.encode(fcvtn, out, in[0])
	return f.encode(fcvtn2, out, in[1])
}

// truncate is like narrow, to int32.
func (f *neonFunction) truncate(out *neonRegister, in halves) *neonRegister {
	f.encode(sqxtn, out, f.encode(fcvtzs, out, in[0]))
	return f.encode(sqxtn2, out, f.encode(fcvtzs, newVector(), in[1]))
}

// anyLane returns a general register that is 0 unless a mask holds somewhere.
func (f *neonFunction) anyLane(mask halves) *neonRegister {
	either, to := mask[0], newGeneral()
	if !mask.areOneRegister() {
		either = f.encode(orr, newVector(), mask[0], mask[1])
		either = f.encode(umaxpS, newVector(), either, either)
	}
	f.asm("FMOVD %v, %v", either, to)
	return to
}
