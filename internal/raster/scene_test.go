package raster

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/facet3d/facet/internal/lane/lanetest"
	"github.com/facet3d/facet/internal/pipeline"
)

// generator draws triangles for a picture.
type generator struct {
	lanetest.Source
	projection pipeline.Projection
}

func newGenerator(seed uint64, width, height int) generator {
	projection := pipeline.Projection{Width: width, Height: height, Near: 1, Far: 100, Orthographic: seed%3 == 2}
	return generator{lanetest.Source{Rand: rand.New(rand.NewPCG(seed, 9))}, projection}
}

// vertex returns one near a point. A third of them lie on whole or half pixels, where ties arise.
func (d generator) vertex(x, y, spread float32) pipeline.Vertex {
	grid := []float64{2, pipeline.Subpixels, pipeline.Subpixels}[d.IntN(3)]
	snap := func(c float32) float32 {
		return float32(math.Round(float64(c+d.Between(-spread, spread))*grid) / grid)
	}
	v := pipeline.Vertex{X: snap(x), Y: snap(y), InvDepth: d.Between(0.1, 0.9)}
	weight := v.InvDepth
	if d.projection.Orthographic {
		weight = 1
	}
	for _, color := range []*float32{&v.R, &v.G, &v.B, &v.A} {
		*color = d.Between(0, 1.1) * weight
	}
	v.U, v.V = d.Between(-2, 2)*weight, d.Between(-2, 2)*weight
	v.Extra = [3]float32{v.B, v.U, v.A}
	return v
}

// batch returns triangles from under a pixel to largest pixels across, some of them thin or flat.
func (d generator) batch(pass pipeline.Pass, triangles int, largest float64) pipeline.Batch {
	b := pipeline.Batch{Shading: pipeline.Shading{Pass: pass, Cutoff: 0.3, TextureAlpha: pass != pipeline.Opaque && d.IntN(3) > 0}}
	if d.IntN(4) > 0 {
		img := image.NewNRGBA(image.Rect(0, 0, 1+d.IntN(5), 1+d.IntN(5)))
		for i := range img.Pix {
			img.Pix[i] = uint8(d.Uint32())
		}
		b.Image = &pipeline.Image{Source: img}
		b.Sampler = pipeline.Sampler{Linear: d.IntN(2) == 0, WrapU: pipeline.Wrap(d.IntN(3)), WrapV: pipeline.Wrap(d.IntN(3))}
	}
	for i := range uint16(triangles) {
		x, y := d.Between(0, float32(d.projection.Width)), d.Between(0, float32(d.projection.Height))
		spread := float32(math.Pow(largest, d.Float64()))
		p, q, r := d.vertex(x, y, spread), d.vertex(x, y, spread), d.vertex(x, y, spread)
		if d.IntN(6) == 0 {
			r = d.vertex(q.X, q.Y, float32(d.IntN(3)))
		}
		if cross(&p, &q, float64(r.X), float64(r.Y)) < 0 && d.IntN(10) > 0 {
			q, r = r, q
		}
		b.Vertices, b.Indices = append(b.Vertices, p, q, r), append(b.Indices, 3*i, 3*i+1, 3*i+2)
	}
	return b
}

// scene returns two batches for each pass.
func (d generator) scene(triangles int, largest float64) (batches []pipeline.Batch) {
	for i := range 6 {
		batches = append(batches, d.batch(pipeline.Pass(i/2), triangles, largest))
	}
	return batches
}

// cross is positive if (x, y) is on the inner side of the edge from a to b. It is exact.
func cross(a, b *pipeline.Vertex, x, y float64) float64 {
	return (float64(b.Y)-float64(a.Y))*(x-float64(a.X)) - (float64(b.X)-float64(a.X))*(y-float64(a.Y))
}
