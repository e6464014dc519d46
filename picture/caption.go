package picture

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// caption writes a line of text in the top left corner of pictures of one size.
type caption struct{ face font.Face }

func (c *caption) paint(picture *image.RGBA, text string) {
	size := max(11, max(picture.Rect.Dx(), picture.Rect.Dy())/60)
	if c.face == nil {
		// The font is built in and the options are valid, so neither call can fail.
		typeface, _ := opentype.Parse(gomedium.TTF)
		c.face, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	}
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(markInk.rgba()), Face: c.face, Dot: fixed.P(size*2/3, size*4/3)}
	pen.DrawString(text)
}
