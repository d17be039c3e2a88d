// Package envmap prepares a panorama for image-based lighting. shaders/environment.kage describes the result, and reads it.
package envmap

import (
	"encoding/binary"
	"image"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/parallel"
	"github.com/facet3d/facet/internal/shading"
)

// The size of a Map's texels. The width is padded, so that rows do not all fall in the same sets of a processor's cache.
const (
	Width  = shading.EnvironmentFirstSize + 16
	Height = 2*shading.EnvironmentFirstSize + 2*shading.EnvironmentLastSize
)

// A Map is a prefiltered environment. It never changes.
type Map struct {
	Texels []uint8      // Every level, in RGBM.
	Peak   float32      // The radiance of a texel of 1.
	Mean   geom.Vector3 // The radiance, over all directions.

	Background     *image.NRGBA // The panorama itself, in RGBD.
	BackgroundUnit float32      // The radiance of a texel of 1 there.
}

// New prefilters a panorama, on every core.
func New(p *Panorama) *Map {
	const faintest = 1e-20 // Keeps the units of a black panorama from being zero.
	f := &prefilter{Map: &Map{Texels: make([]uint8, 4*Width*Height), Peak: faintest}}
	f.mirror = p.resized(min(p.Width, 2*shading.EnvironmentFirstSize), min(p.Height, shading.EnvironmentFirstSize))
	f.tree = newQuadtree(f.mirror)
	for _, c := range f.mirror.Texels {
		f.Peak = max(f.Peak, maxChannel(c))
	}
	f.Mean = f.tree.mean()
	f.BackgroundUnit = max(min(4*maxChannel(f.Mean), f.Peak), faintest)
	f.Background = p.encodeRGBD(f.BackgroundUnit)

	for level := range shading.EnvironmentLevels {
		placement := shading.EnvironmentLevel(lane.Splat(float32(level)))
		for y := range int(placement.Y[0]) {
			f.rows = append(f.rows, row{level: level, size: int(placement.Y[0]), y: y})
		}
	}
	new(parallel.Pool).Run(f, len(f.rows), parallel.Workers(len(f.rows)))
	return f.Map
}

// At returns the radiance from about some direction, as one level has it. It is slow, and for baking.
func (m *Map) At(direction geom.Vector3, level int) geom.Vector3 {
	axis := func(v geom.Vector3) lane.Vec3 { return lane.Splat3(v) }
	point := shading.EnvironmentPoint(axis(geom.Vector3{X: 1}), axis(geom.Vector3{Y: 1}), axis(geom.Vector3{Z: 1}), lane.Splat3(direction))
	corner, weight := shading.EnvironmentFootprint(point, shading.EnvironmentLevel(lane.Splat(float32(level))))
	nearest := int(corner.Y[0]+weight.Y[0]+0.5)*Width + int(corner.X[0]+weight.X[0]+0.5)
	c := shading.DecodeRGBM(lane.Gather(m.Texels[4*nearest:], lane.Int{}).Color())
	return geom.NewVector3(c.X[0], c.Y[0], c.Z[0]).Scale(m.Peak)
}

// A prefilter is the job of filling a map, a row at a time.
type prefilter struct {
	*Map
	mirror *Panorama // About as fine as the first level.
	tree   *quadtree
	rows   []row
}

type row struct{ level, size, y int }

func (f *prefilter) Do(_, number int) {
	r := f.rows[number]
	for first := 0; first < r.size; first += lane.Count {
		var colors lane.Vec3
		for k := range lane.Count {
			c := f.radiance(r, first+k).Scale(1 / f.Peak)
			colors.X[k], colors.Y[k], colors.Z[k] = c.X, c.Y, c.Z
		}
		for k, texel := range shading.EncodeRGBM(colors).PackColor() {
			binary.LittleEndian.PutUint32(f.Texels[4*(number*Width+first+k):], uint32(texel))
		}
	}
}

// radiance returns one texel of a row.
func (f *prefilter) radiance(r row, x int) (sum geom.Vector3) {
	direction := func(dx, dy float32) geom.Vector3 {
		return octahedralDecode((float32(x)+dx)/float32(r.size-2), (float32(r.y)+dy)/float32(r.size-2))
	}
	if r.level > 0 {
		return f.tree.convolve(direction(0, 0), float32(r.level)/(shading.EnvironmentLevels-1), r.size)
	}
	for _, offset := range [...][2]float32{{-0.25, -0.25}, {0.25, -0.25}, {-0.25, 0.25}, {0.25, 0.25}} {
		sum = sum.Add(f.mirror.at(direction(offset[0], offset[1])))
	}
	return sum.Scale(0.25)
}

// octahedralDecode is the inverse of octahedralEncode, in shaders/environment.kage.
func octahedralDecode(u, v float32) geom.Vector3 {
	p := geom.NewVector3(2*u-1, 0, 2*v-1)
	p.Y = 1 - p.Abs().X - p.Abs().Z
	unfold := func(c float32) float32 {
		if c < 0 {
			return c - min(p.Y, 0)
		}
		return c + min(p.Y, 0)
	}
	return geom.NewVector3(unfold(p.X), p.Y, unfold(p.Z)).Unit()
}
