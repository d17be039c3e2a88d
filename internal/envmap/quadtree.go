package envmap

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/shading"
)

// A quadtree convolves a panorama with a lobe by the Barnes–Hut method: far from the lobe's axis, where its weight changes
// slowly, a whole cell counts as one light. Unlike importance sampling it meets every texel once, so a sun leaves no
// blotches and keeps its energy.
type quadtree struct {
	levels [quadtreeLevels][]cell // From the coarsest. The children of cell i are 4i to 4i+3 in the next.
}

const (
	quadtreeLevels = 8
	rootRows       = 2 // And twice as many columns.
	leafRows       = rootRows << (quadtreeLevels - 1)
)

// A cell is a patch of the sphere.
type cell struct {
	power      geom.Vector3 // Radiance times solid angle.
	source     geom.Vector3 // The centroid of that power, inside the sphere.
	centre     geom.Vector3 // The centroid of the solid angle.
	solidAngle float32
}

func newQuadtree(p *Panorama) *quadtree {
	t := &quadtree{}
	for level := range t.levels {
		t.levels[level] = make([]cell, 2*rootRows*rootRows<<(2*level))
	}
	leaves := p.resized(2*leafRows, leafRows)
	for i := range t.levels[0] {
		t.build(leaves, 0, i, i/rootRows, i%rootRows)
	}
	return t
}

// build fills in a cell, which is at (x, y) in its level's grid, and those below it.
func (t *quadtree) build(leaves *Panorama, level, index, x, y int) *cell {
	c := &t.levels[level][index]
	if level == quadtreeLevels-1 {
		v := (float64(y) + 0.5) / leafRows
		c.centre = Direction((float64(x)+0.5)/(2*leafRows), v)
		c.source = c.centre
		c.solidAngle = float32(math.Sin(math.Pi*v) * math.Pi * math.Pi / (leafRows * leafRows))
		c.power = leaves.Texels[y*leaves.Width+x].Scale(c.solidAngle)
		return c
	}
	var brightness float32
	for k := range 4 {
		child := t.build(leaves, level+1, 4*index+k, 2*x+k%2, 2*y+k/2)
		weight := child.power.X + child.power.Y + child.power.Z + 1e-30
		brightness += weight
		c.power = c.power.Add(child.power)
		c.solidAngle += child.solidAngle
		c.source = c.source.Lerp(child.source, weight/brightness)
		c.centre = c.centre.Lerp(child.centre, child.solidAngle/c.solidAngle)
	}
	return c
}

func (t *quadtree) mean() (mean geom.Vector3) {
	for _, c := range t.levels[0] {
		mean = mean.Add(c.power.Scale(1 / (4 * math.Pi)))
	}
	return mean
}

// A convolution is the sums for one lobe.
type convolution struct {
	axis         geom.Vector3
	alphaSquared float32
	opening      float32 // A cell is opened if the square of its side is more than this times that of its distance.
	power        geom.Vector3
	weight       float32
}

// convolve returns the radiance in a GGX lobe about an axis, for a level of some size. The smaller that is, the more cells
// each of its texels can afford.
func (t *quadtree) convolve(axis geom.Vector3, roughness float32, size int) geom.Vector3 {
	alpha := roughness * roughness
	sums := convolution{axis: axis, alphaSquared: alpha * alpha, opening: float32(size) / shading.EnvironmentFirstSize}
	t.visit(&sums, 0, 0, len(t.levels[0]))
	return sums.power.Scale(1 / sums.weight)
}

func (t *quadtree) visit(sums *convolution, level, first, count int) {
	side := math.Pi / float32(int(rootRows)<<level)
	for i := first; i < first+count; i++ {
		c := &t.levels[level][i]
		distanceSquared := c.centre.DistanceSquared(sums.axis) + 4*sums.alphaSquared // No nearer than the lobe is wide.
		if level+1 < quadtreeLevels && side*side > sums.opening*distanceSquared {
			t.visit(sums, level+1, 4*i, 4)
			continue
		}
		sums.power = sums.power.Add(c.power.Scale(sums.lobe(c.source)))
		sums.weight += c.solidAngle * sums.lobe(c.centre)
	}
}

// lobe is D_GGX times N·L, up to a factor, for a surface that is seen head-on, as the split sum assumes.
func (s *convolution) lobe(centroid geom.Vector3) float32 {
	cosine := centroid.Dot(s.axis)
	if cosine <= 0 {
		return 0
	}
	sineSquared := centroid.DistanceSquared(s.axis) / 4 // Of the half vector's angle.
	d := s.alphaSquared + (1-s.alphaSquared)*sineSquared
	return cosine * (s.alphaSquared / d) * (s.alphaSquared / d)
}
