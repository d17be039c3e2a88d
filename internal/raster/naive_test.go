package raster

import (
	"image"
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A naivePixel is drawn from the definitions, in float64.
type naivePixel struct {
	color    [4]float64 // From 0 to 255.
	invDepth float64
	doubtful bool // It came so close to a threshold that rounding may decide it.
}

func drawNaively(projection *pipeline.Projection, batches []pipeline.Batch) []naivePixel {
	pixels := make([]naivePixel, projection.Width*projection.Height)
	for _, b := range batches {
		for t := b.Indices; len(t) > 0; t = t[3:] {
			p, q, r := &b.Vertices[t[0]], &b.Vertices[t[1]], &b.Vertices[t[2]]
			box := image.Rect(int(min(p.X, q.X, r.X)), int(min(p.Y, q.Y, r.Y)), int(max(p.X, q.X, r.X))+1, int(max(p.Y, q.Y, r.Y))+1)
			box = box.Intersect(image.Rect(0, 0, projection.Width, projection.Height))
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					if cx, cy := float64(x)+0.5, float64(y)+0.5; owns(p, q, cx, cy) && owns(q, r, cx, cy) && owns(r, p, cx, cy) {
						pixels[y*projection.Width+x].draw(projection, &b.Shading, p, q, r, cx, cy)
					}
				}
			}
		}
	}
	return pixels
}

// owns applies the top-left rule.
func owns(a, b *pipeline.Vertex, x, y float64) bool {
	side := cross(a, b, x, y)
	return side > 0 || side == 0 && (b.Y > a.Y || b.Y == a.Y && b.X < a.X)
}

func (n *naivePixel) draw(projection *pipeline.Projection, s *pipeline.Shading, p, q, r *pipeline.Vertex, x, y float64) {
	area, a, b, c := cross(p, q, float64(r.X), float64(r.Y)), floatsOf(p), floatsOf(q), floatsOf(r)
	sample := func(x, y float64) (v [7]float64) {
		wa, wb, wc := cross(q, r, x, y)/area, cross(r, p, x, y)/area, cross(p, q, x, y)/area
		for k := range v {
			v[k] = wa*float64(a[k]) + wb*float64(b[k]) + wc*float64(c[k])
		}
		return v
	}
	v := sample(x, y)
	invDepth := v[6]
	margin := 1e-4 + (math.Abs(sample(x+1, y)[6]-invDepth)+math.Abs(sample(x, y+1)[6]-invDepth))/100
	// Across a sliver, values change too fast for a float32 to follow.
	sliver := area < 0.1*float64(max(simd.Abs(p.X-q.X), simd.Abs(p.Y-q.Y), simd.Abs(p.X-r.X), simd.Abs(p.Y-r.Y)))
	n.doubtful = n.doubtful || sliver || math.Abs(invDepth-n.invDepth) < margin
	if invDepth < n.invDepth {
		return
	}
	for k := range v {
		if !projection.Orthographic {
			v[k] /= invDepth
		}
	}
	texel := n.texture(s, v[0], v[1])
	color := [4]float64{min(v[2]*texel[0], 1), min(v[3]*texel[1], 1), min(v[4]*texel[2], 1), 1}
	alpha := min(v[5]*texel[3], 1)
	if s.Pass == pipeline.Cutout {
		n.doubtful = n.doubtful || math.Abs(alpha-float64(s.Cutoff)) < 0.01
		if alpha < float64(s.Cutoff) {
			return
		}
	}
	if s.Pass != pipeline.Blended {
		n.invDepth, alpha = invDepth, 1
	}
	for k := range color {
		n.color[k] = math.Round(255*color[k]*alpha + n.color[k]*(1-alpha))
	}
}

func (n *naivePixel) texture(s *pipeline.Shading, u, v float64) (texel [4]float64) {
	if s.Image == nil {
		return [4]float64{1, 1, 1, 1}
	}
	img := s.Image.Levels(pipeline.Usage{})[0]
	add := func(x, y, weight float64) {
		at := img.PixOffset(wrapNaively(x, img.Rect.Dx(), s.Sampler.WrapU), wrapNaively(y, img.Rect.Dy(), s.Sampler.WrapV))
		for k := range texel {
			texel[k] += weight * float64(img.Pix[at+k]) / 255
		}
	}
	x, y := u*float64(img.Rect.Dx()), v*float64(img.Rect.Dy())
	if s.Sampler.Linear {
		fx, fy := x-0.5-math.Floor(x-0.5), y-0.5-math.Floor(y-0.5)
		add(x-0.5, y-0.5, (1-fx)*(1-fy))
		add(x+0.5, y-0.5, fx*(1-fy))
		add(x-0.5, y+0.5, (1-fx)*fy)
		add(x+0.5, y+0.5, fx*fy)
	} else {
		add(x, y, 1)
		n.doubtful = n.doubtful || math.Abs(x-math.Round(x)) < 3e-3 || math.Abs(y-math.Round(y)) < 3e-3
	}
	if !s.TextureAlpha {
		texel[3] = 1
	}
	return texel
}

func wrapNaively(c float64, size int, wrap pipeline.Wrap) int {
	i := int(math.Floor(c))
	switch wrap {
	case pipeline.Repeat:
		return (i%size + size) % size
	case pipeline.Mirror:
		i = (i%(2*size) + 2*size) % (2 * size)
		return min(i, 2*size-1-i)
	default:
		return min(max(i, 0), size-1)
	}
}

func floatsOf(v *pipeline.Vertex) [8]float32 {
	return [8]float32{v.U, v.V, v.R, v.G, v.B, v.A, v.InvDepth}
}
