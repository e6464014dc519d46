package picture

import (
	"image/color"
)

// ink is a colour, as 0xRRGGBB.
type ink uint32

const (
	backdropInk ink = 0x141923
	floorInk    ink = 0x202837 // where a crowd can walk
	waterInk    ink = 0x1f4a70
	sceneryInk  ink = 0x56637a
	platformInk ink = 0x9aa8bf // one-way
	bumperInk   ink = 0xd9668c // scenery that reports its hits
	drivenInk   ink = 0x8fb8ff // kinematic, with no name
	sensorInk   ink = 0xffd75e
	exitInk     ink = 0x46c483
	trailInk    ink = 0x6fb7e8
	markInk     ink = 0xe8edf5 // joints and text

	// These are among the inks above or those of bodies, so a GIF has them.
	inletInk     = sensorInk // a source or a nozzle
	drainInk     = bumperInk
	slowInk  ink = 0xa58be8
)

const bodyInkCount = 6

// bodyInks are for dynamic bodies. Neighbours in the list go well as layers of one pile.
func bodyInks() [bodyInkCount]ink {
	return [...]ink{0xf2a154, 0xe8705f, 0x4fc1b0, 0x5aa2e8, 0xa58be8, 0xf0dcae}
}

func (i ink) rgba() color.RGBA { return color.RGBA{uint8(i >> 16), uint8(i >> 8), uint8(i), 255} }

// toward returns the ink with a share, out of 255, of another mixed in.
func (i ink) toward(other ink, share uint8) ink {
	a, b := i.rgba(), other.rgba()
	return ink(mix(a.R, b.R, share))<<16 | ink(mix(a.G, b.G, share))<<8 | ink(mix(a.B, b.B, share))
}

// rim is the darker ink of a body's edge.
func (i ink) rim() ink { return i.toward(backdropInk, 102) }

func mix(from, to, share uint8) uint8 {
	return uint8((uint32(from)*uint32(255-share) + uint32(to)*uint32(share) + 127) / 255)
}

// gifPalette holds every ink, its fades into the backdrop, which smooth edges, and the even blend of each
// pair, and the shades of liquids. Its last entry is transparent.
func gifPalette() color.Palette {
	bodies := bodyInks()
	inks := append(bodies[:], sceneryInk, platformInk, bumperInk, drivenInk, sensorInk, exitInk, markInk)
	palette := color.Palette{backdropInk.rgba(), floorInk.rgba(), floorInk.toward(exitInk, exitOpacity).rgba(), waterInk.rgba()}
	for i, a := range inks {
		for fade := range 10 {
			palette = append(palette, a.toward(backdropInk, uint8(fade*255/10)).rgba())
		}
		for _, b := range inks[:i] {
			palette = append(palette, a.toward(b, 128).rgba())
		}
	}
	palette = appendLiquidShades(palette)
	for len(palette) < transparent {
		palette = append(palette, backdropInk.rgba())
	}
	return append(palette, color.RGBA{})
}
