package envmap

import (
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/shading"
)

// sunnyDay has a mottled sky, a dark ground, and a sun of one texel that gives most of the light.
func sunnyDay(size image.Point) *Panorama {
	random := rand.New(rand.NewPCG(3, 4))
	p, _ := NewPanorama(size, func(y int, row []geom.Vector3) error {
		for x := range row {
			row[x] = geom.NewVector3(0.05, 0.05, 0.05)
			if y < size.Y/2 {
				row[x].X += random.Float32()
			}
		}
		if y == size.Y/3 {
			row[size.X/5].X = float32(size.X * size.Y / 2)
		}
		return nil
	})
	return p
}

// texel returns the direction and the red of one texel of a level.
func (m *Map) texel(level int, u, v float32) (geom.Vector3, float64) {
	placement := shading.EnvironmentLevel(lane.Splat(float32(level)))
	last := placement.Y[0] - 2
	x, y := int(u*last), int(v*last)
	bits := binary.LittleEndian.Uint32(m.Texels[4*((int(placement.X[0])+y)*Width+x):])
	return octahedralDecode(float32(x)/last, float32(y)/last), float64(m.Peak * shading.DecodeRGBM(lane.SplatInt(int32(bits)).Color()).X[0])
}

// convolved is the mean of the red, weighted by D·N·L with the view along the normal, over every texel.
func (p *Panorama) convolved(normal geom.Vector3, roughness float64) float64 {
	var sum, total float64
	for i, c := range p.Texels {
		v := (float64(i/p.Width) + 0.5) / float64(p.Height)
		cosine := float64(Direction((float64(i%p.Width)+0.5)/float64(p.Width), v).Dot(normal))
		d := 1 + (math.Pow(roughness, 4)-1)*(1+cosine)/2
		weight := max(cosine, 0) * math.Sin(math.Pi*v) / (d * d)
		sum, total = sum+weight*float64(c.X), total+weight
	}
	return sum / total
}

func TestEachRoughLevelIsThePanoramaUnderItsLobe(t *testing.T) {
	p := sunnyDay(image.Pt(128, 64))
	m := New(p)
	random := rand.New(rand.NewPCG(5, 6))
	for level := 2; level < shading.EnvironmentLevels; level++ {
		for range 20 {
			direction, got := m.texel(level, random.Float32(), random.Float32())
			want := p.convolved(direction, float64(level)/(shading.EnvironmentLevels-1))
			if math.Abs(got-want) > 0.06*want+0.02 {
				t.Errorf("level %d has %.3f along %v, want %.3f", level, got, direction, want)
			}
		}
	}
}

func TestShrinkingAPanoramaKeepsASmallSunsEnergy(t *testing.T) {
	mean := func(p *Panorama) (sum float64) {
		for _, c := range p.Texels {
			sum += float64(c.X) / float64(len(p.Texels))
		}
		return sum
	}
	p := sunnyDay(image.Pt(100, 50))
	if got, want := mean(p.resized(37, 16)), mean(p); math.Abs(got/want-1) > 1e-4 {
		t.Errorf("its mean is %v, want %v", got, want)
	}
}

func BenchmarkPrefilter1024x512(b *testing.B) {
	p := sunnyDay(image.Pt(1024, 512))
	for b.Loop() {
		New(p)
	}
}
