package pipeline

import "image"

// Levels returns the picture with straight alpha, in packed rows that start at (0, 0). With mipmaps,
// halves of it follow until a side is one texel.
func (m *Image) Levels(mipmaps bool) []*image.NRGBA {
	m.convert.Do(func() { m.texels[0] = Straight(m.Source) })
	if !mipmaps {
		return m.texels[:]
	}
	m.shrink.Do(func() { m.levels = LevelsOf(m.texels[0]) })
	return m.levels
}

// LevelsOf returns a picture that Straight gave, and its mipmaps.
func LevelsOf(full *image.NRGBA) []*image.NRGBA {
	levels := []*image.NRGBA{full}
	for last := full; min(last.Rect.Dx(), last.Rect.Dy()) > 1; levels = append(levels, last) {
		last = halve(last)
	}
	return levels
}

// halve is a box filter: it averages the texels that each new one covers. Their colours count by their alpha, so that what
// lies under a cut-out does not tint its edge, but never for nothing, since an opaque material shows it.
func halve(src *image.NRGBA) *image.NRGBA {
	from := src.Rect.Size()
	to := from.Div(2)
	dst := image.NewNRGBA(image.Rectangle{Max: to})
	for i := range to.X * to.Y {
		x, y := i%to.X, i/to.X
		var r, g, b, weights, count int
		for row := y * from.Y / to.Y; row < (y+1)*from.Y/to.Y; row++ {
			for column := x * from.X / to.X; column < (x+1)*from.X/to.X; column++ {
				c := src.Pix[row*src.Stride+4*column:][:4]
				weight := int(c[3]) + 1
				r = r + int(c[0])*weight
				g = g + int(c[1])*weight
				b = b + int(c[2])*weight
				weights = weights + weight
				count = count + 1
			}
		}
		mean := func(sum, count int) uint8 { return uint8((sum + count/2) / count) }
		*(*[4]uint8)(dst.Pix[4*i:]) = [4]uint8{mean(r, weights), mean(g, weights), mean(b, weights), mean(weights-count, count)}
	}
	return dst
}
