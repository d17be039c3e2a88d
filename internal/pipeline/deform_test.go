package pipeline

import (
	"testing"
	"time"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// skinnedStrip returns a rigged strip of triangles, and a pose for it. Each vertex has up to so many
// influences, from joints that change slowly along the strip.
func (d generator) skinnedStrip(vertices, influences, morphs int) (*Attributes, *Geometry, *Deformation) {
	const joints = 40
	a, pose := &Attributes{Morphs: Morphs{Targets: morphs}}, &Deformation{}
	var indices []uint32
	for i := range vertices {
		a.Positions, a.Normals = append(a.Positions, d.vector(1)), append(a.Normals, d.vector(1))
		var weights Influences
		for k, count := 0, 1+d.IntN(influences); k < count; k++ {
			weights[k] = Influence{int32(i*joints/vertices+d.IntN(influences)) % joints, 1 / float32(count)}
		}
		a.Influences = append(a.Influences, weights)
		var deltas []VertexDelta
		for m := range morphs {
			if i < vertices*(m+1)/morphs && d.IntN(4) > 0 {
				deltas = append(deltas, VertexDelta{d.vector(1), d.vector(1), int32(m)})
			}
		}
		a.Morphs.Append(i, 1, func(yield func(int, VertexDelta) bool) {
			for k := 0; k < len(deltas) && yield(0, deltas[k]); k++ {
			}
		})
		indices = append(indices, uint32(i), uint32(max(i-1, 0)), uint32(max(i-2, 0)))
	}
	for range joints {
		pose.Joints = append(pose.Joints, space.Affine{X: d.vector(1), Y: d.vector(1), Z: d.vector(1), Origin: d.vector(5)})
	}
	for range morphs {
		pose.Weights = append(pose.Weights, d.float(2)*float32(d.IntN(2)))
	}
	var g Geometry
	new(Builder).Build(&g, a, Triangles, indices)
	return a, &g, pose
}

func TestDeformedVerticesMatchTheDefinitionAndStayInThePoseBounds(t *testing.T) {
	for seed := range uint64(40) {
		d := newGenerator(4 * seed)
		a, g, pose := d.skinnedStrip(1+d.IntN(1200), 1+d.IntN(MaxInfluences), d.IntN(4))
		var envelope PoseBounds
		envelope.Set(a, g.Bounds)
		bounds := envelope.Bounds(pose.Weights, pose.Reach, func(joint int32) space.Affine { return pose.Joints[joint] })
		for i := range g.clusters {
			c := &g.clusters[i]
			got := new(clusterCopy).deformed(c, pose).blocks
			for k, vertex := range c.members {
				b := &got[k/lanes]
				p := geom.NewVector3(b.x[k%lanes], b.y[k%lanes], b.z[k%lanes])
				if p.Distance(pose.Position(a, vertex)) > 1e-4 || p.Distance(bounds.ClosestPoint(p)) > 1e-4 {
					t.Fatalf("seed %d: vertex %d is at %v, want %v, inside %v", seed, vertex, p, pose.Position(a, vertex), bounds)
				}
			}
		}
	}
}

// BenchmarkSkinning skins 200 figures of 5,000 triangles, with the scalar kernel and with the kernel in use.
func BenchmarkSkinning(b *testing.B) {
	_, g, pose := newGenerator(1).skinnedStrip(5000, 4, 0)
	var out clusterCopy
	var spent [2]time.Duration
	for b.Loop() {
		for side, kernel := range []func(dst, src []vertexBlock, skinWeights []jointWeights, joints []space.Affine){skinGo, skin} {
			start := time.Now()
			for i := range 200 * len(g.clusters) {
				c := &g.clusters[i%len(g.clusters)]
				kernel(out.blocks[:], c.blocks, c.skinWeights, pose.Joints)
			}
			spent[side] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[1])/1e6/float64(b.N), "ms")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "times-as-fast")
}
