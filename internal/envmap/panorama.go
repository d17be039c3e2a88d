package envmap

import (
	"image"
	"math"

	"github.com/facet3d/facet/geom"
)

// A Panorama is radiance in an equirectangular projection. +Y is at its top, +X at its centre, and +Z three quarters of
// the way across.
type Panorama struct {
	Width, Height int
	Texels        []geom.Vector3 // By rows, from the top. They are finite, and not negative.
}

// Finer panoramas are shrunk to this size as they arrive.
const keptWidth, keptHeight = 4096, 2048

// A RowSource fills in one row of a picture. Rows are asked for from the top.
type RowSource func(y int, row []geom.Vector3) error

// NewPanorama reads a picture of some size. Its memory grows with the rows that it gets.
func NewPanorama(size image.Point, source RowSource) (*Panorama, error) {
	return resample(size, image.Pt(min(size.X, keptWidth), min(size.Y, keptHeight)), source)
}

// resample is a box filter: each new texel is the mean of the area that it covers, so a small sun keeps its energy.
func resample(from, to image.Point, source RowSource) (*Panorama, error) {
	p := &Panorama{Width: to.X, Height: to.Y}
	row := make([]geom.Vector3, from.X)
	narrowed := make([]geom.Vector3, to.X)
	for y := range from.Y {
		if err := source(y, row); err != nil {
			return nil, err
		}
		clear(narrowed)
		for x, c := range row {
			overlaps(x, from.X, to.X, func(column int, weight float32) { narrowed[column] = narrowed[column].Add(c.Scale(weight)) })
		}
		overlaps(y, from.Y, to.Y, func(y int, weight float32) { p.addRow(y, narrowed, weight) })
	}
	return p, nil
}

// overlaps visits the cells of one division of a span that a cell of another touches, with the fraction of each that it covers.
func overlaps(cell, cells, others int, visit func(other int, fraction float32)) {
	if cells == others {
		visit(cell, 1)
		return
	}
	start, end := cell*others, (cell+1)*others
	for other := start / cells; other*cells < end; other++ {
		visit(other, float32(min(end, (other+1)*cells)-max(start, other*cells))/float32(cells))
	}
}

func (p *Panorama) addRow(y int, row []geom.Vector3, weight float32) {
	if len(p.Texels) == y*p.Width {
		p.Texels = append(p.Texels, make([]geom.Vector3, p.Width)...)
	}
	sums := p.Texels[y*p.Width:]
	for x, c := range row {
		sums[x] = sums[x].Add(c.Scale(weight))
	}
}

func (p *Panorama) resized(width, height int) *Panorama {
	if width == p.Width && height == p.Height {
		return p
	}
	resized, _ := resample(image.Pt(p.Width, p.Height), image.Pt(width, height), func(y int, row []geom.Vector3) error {
		copy(row, p.Texels[y*p.Width:])
		return nil
	})
	return resized
}

// Direction returns the unit vector through a point of a panorama, which runs from 0 to 1 across and down.
func Direction(u, v float64) geom.Vector3 {
	z, x := math.Sincos(2 * math.Pi * (u - 0.5))
	radius, y := math.Sincos(math.Pi * v)
	return geom.NewVector3(float32(x*radius), float32(y), float32(z*radius))
}

// at returns the radiance along a unit vector, with bilinear filtering.
func (p *Panorama) at(direction geom.Vector3) geom.Vector3 {
	u := math.Atan2(float64(direction.Z), float64(direction.X))/(2*math.Pi) + 0.5
	v := math.Acos(float64(min(max(direction.Y, -1), 1))) / math.Pi
	x, across := math.Modf((u+1)*float64(p.Width) - 0.5)
	y, down := math.Modf(max(v*float64(p.Height)-0.5, 0))
	row := func(y int) geom.Vector3 {
		texels := p.Texels[min(y, p.Height-1)*p.Width:]
		return texels[int(x)%p.Width].Lerp(texels[(int(x)+1)%p.Width], float32(across))
	}
	return row(int(y)).Lerp(row(int(y)+1), float32(down))
}

func maxChannel(c geom.Vector3) float32 { return max(c.X, c.Y, c.Z) }

// encodeRGBD returns the panorama as decodeRGBD in shaders/color.kage reads it, in units of some radiance.
func (p *Panorama) encodeRGBD(unit float32) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, p.Width, p.Height))
	root := func(radiance float32) float32 { return float32(math.Sqrt(float64(radiance / unit))) }
	for i, c := range p.Texels {
		c = geom.NewVector3(root(c.X), root(c.Y), root(c.Z))
		divisor := max(uint8(255/max(maxChannel(c), 1)), 1)
		quantize := func(x float32) uint8 { return uint8(min(x*float32(divisor)+0.5, 255)) }
		*(*[4]uint8)(img.Pix[4*i:]) = [4]uint8{quantize(c.X), quantize(c.Y), quantize(c.Z), divisor}
	}
	return img
}
