package pipeline

import (
	"image"
	"math"
	"sync"

	"github.com/facet3d/facet/geom"
)

// A transfer is a transfer function, as tables between a texel's bytes and 16-bit linear values.
type transfer struct {
	decode [1 << 8]uint16
	encode [1 << 16]uint8 // The byte that decodes to the nearest value.
}

var (
	sRGBTransfer     = sync.OnceValue(func() *transfer { return newTransfer(func(c float32) float32 { return Linear(geom.Vector3{X: c}).X }) })
	identityTransfer = sync.OnceValue(func() *transfer { return newTransfer(func(c float32) float32 { return c }) })
)

func newTransfer(toLinear func(float32) float32) *transfer {
	t := &transfer{}
	linear := func(code float32) int { return int(math.Round(float64(toLinear(code/255)) * math.MaxUint16)) }
	next := 0
	for code := range t.decode {
		t.decode[code] = uint16(linear(float32(code)))
		for end := min(linear(float32(code)+0.5), len(t.encode)); next < end; next++ {
			t.encode[next] = uint8(code)
		}
	}
	return t
}

// downsample is a box filter: it averages the texels that each new one covers, in linear light. Where alpha
// hides texels, their colours count by their alpha.
func (u Usage) downsample(src *image.NRGBA, to image.Point) *image.NRGBA {
	curve := sRGBTransfer()
	if u.data {
		curve = identityTransfer()
	}
	from := src.Rect.Size()
	dst := image.NewNRGBA(image.Rectangle{Max: to})
	columns := make([]int, to.X+1) // Where each box starts.
	for x := range columns {
		columns[x] = x * from.X / to.X
	}
	for y := range to.Y {
		top := y * from.Y / to.Y
		bottom := (y + 1) * from.Y / to.Y
		for x := range to.X {
			box := image.Rectangle{Min: image.Pt(columns[x], top), Max: image.Pt(columns[x+1], bottom)}
			*(*[4]uint8)(dst.Pix[y*dst.Stride+4*x:]) = curve.mean(src, box, u.alpha)
		}
	}
	return dst
}

// mean averages a box of texels, with or without their alphas as weights.
func (t *transfer) mean(src *image.NRGBA, box image.Rectangle, weighted bool) [4]uint8 {
	var r, g, b, a, weights uint64
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for row := src.Pix[y*src.Stride+4*box.Min.X:][:4*box.Dx()]; len(row) >= 4; row = row[4:] {
			weight := uint64(1)
			if weighted {
				weight = uint64(row[3])
			}
			r += uint64(t.decode[row[0]]) * weight
			g += uint64(t.decode[row[1]]) * weight
			b += uint64(t.decode[row[2]]) * weight
			a += uint64(row[3])
			weights += weight
		}
	}
	if weights == 0 {
		return [4]uint8{}
	}
	color := func(sum uint64) uint8 { return t.encode[uint16((sum+weights/2)/weights)] }
	count := uint64(box.Dx() * box.Dy())
	return [4]uint8{color(r), color(g), color(b), uint8((a + count/2) / count)}
}
