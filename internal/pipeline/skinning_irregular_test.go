package pipeline

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// turned returns a transform that turns at random, scales, and turns again, as a bone's skinning matrix does.
func (d generator) turned(x, y, z float32) (m space.Affine) {
	rotation := func() geom.Quaternion {
		return geom.Quaternion{X: d.float(1), Y: d.float(1), Z: d.float(1), W: d.float(1)}.Unit()
	}
	var bone space.Affine
	m.Compose(d.vector(1), rotation(), geom.NewVector3(1, 1, 1))
	bone.Compose(d.vector(1), rotation(), geom.NewVector3(x, y, z))
	m.Concat(&m, &bone)
	return m
}

func classified(joints ...space.Affine) *Deformation {
	pose := &Deformation{Joints: joints}
	var used []int32
	for i := range joints {
		used = append(used, int32(i))
	}
	pose.ClassifyJoints(used)
	return pose
}

func TestOnlyUnevenJointsAndTheOtherHandLeaveTheFastPath(t *testing.T) {
	d := newGenerator(0)
	for _, c := range []struct {
		scales    [][3]float32
		mirrors   bool
		irregular []bool
	}{
		{[][3]float32{{1, 1, 1}, {300, 300, 300}, {0.001, 0.001, 0.001}, {0, 0, 0}, {-1, -1, 1}, {1, 1.0001, 1}}, false, nil},
		{[][3]float32{{0, 0, 0}, {-1, 1, 1}, {-2, -2, -2}, {0, 0, 0}}, true, nil},
		{[][3]float32{{-1, 1, 1}, {1, 1, 1}, {0, 0, 0}, {1, 1, 1}}, false, []bool{true, false, false, false}},
		{[][3]float32{{-1, 1, 1}, {1, 1, 1}, {0, 0, 0}, {1, -1, 1}}, true, []bool{false, true, false, false}},
		{[][3]float32{{1, 1, 1}, {1, 1.02, 1}, {1, 0, 1}}, false, []bool{false, true, true}},
	} {
		var joints []space.Affine
		for _, s := range c.scales {
			joints = append(joints, d.turned(s[0], s[1], s[2]))
		}
		if pose := classified(joints...); pose.Mirrors != c.mirrors || !slices.Equal(pose.Irregular, c.irregular) {
			t.Errorf("scales %v: got %v and %v, want %v and %v", c.scales, pose.Mirrors, pose.Irregular, c.mirrors, c.irregular)
		}
	}
}

// A flat-shaded triangle whose corners have the same weights has its face normal in every pose.
func TestPosedNormalsAgreeWithThePosedWinding(t *testing.T) {
	scales := [][3]float32{{1, 1, 1}, {-1, 1, 1}, {1, 0.25, 2}, {-3, 1, 0.5}, {1, 0, 1}, {0.5, -0.5, 0.5}}
	for seed := range uint64(30) {
		d := newGenerator(4 * seed)
		var joints []space.Affine
		for range 6 {
			s := scales[d.IntN(len(scales))]
			joints = append(joints, d.turned(s[0], s[1], s[2]))
		}
		joints = append(joints, d.turned(1, 3, 1))
		var a Attributes
		var indices []uint32
		for i := range uint32(400) {
			p, q, r := d.vector(1), d.vector(1), d.vector(1)
			weights := Influences{{int32(d.IntN(6)), 1}}
			if i%2 == 0 {
				weights = Influences{{weights[0].Joint, 0.75}, {6, 0.25}}
			}
			a.Positions, indices = append(a.Positions, p, q, r), append(indices, 3*i, 3*i+1, 3*i+2)
			a.Normals = append(a.Normals, slices.Repeat([]geom.Vector3{q.Sub(p).Cross(r.Sub(p)).Unit()}, 3)...)
			a.Influences = append(a.Influences, weights, weights, weights)
		}
		item := Item{Geometry: &Geometry{}, Deformation: classified(joints...), World: d.turned(float32(1-2*d.IntN(2)), 2, 1)}
		new(Builder).Build(item.Geometry, &a, Triangles, indices)
		seen := 0
		new(Inspector).Inspect(&item, &space.Frustum{}, func(patch *Patch) {
			for _, c := range patch.Triangles {
				p := patch.Positions
				face := p[c[1]].Sub(p[c[0]]).Cross(p[c[2]].Sub(p[c[0]]))
				if face.Magnitude() > 0.01 && patch.Normals[c[0]].Distance(face.Unit()) > 0.01 {
					t.Fatalf("seed %d: a triangle that faces %v has the normal %v", seed, face.Unit(), patch.Normals[c[0]])
				}
				seen++
			}
		})
		if seen != 400 {
			t.Fatalf("seed %d: %d triangles, want 400", seed, seen)
		}
	}
}

func TestABlendThatCollapsesStaysFinite(t *testing.T) {
	half := Influences{{0, 0.5}, {1, 0.5}}
	a := Attributes{Positions: []geom.Vector3{{X: 1}}, Normals: []geom.Vector3{{X: 1}}, Influences: []Influences{half}}
	var g Geometry
	new(Builder).Build(&g, &a, Points, []uint32{0})
	for _, scale := range []geom.Vector3{{X: -1, Y: -1, Z: -1}, {X: 1, Y: -1, Z: 1}, {X: math.MaxFloat32}} {
		other := space.Affine{X: geom.Vector3{X: scale.X}, Y: geom.Vector3{Y: scale.Y}, Z: geom.Vector3{Z: scale.Z}}
		if n := new(clusterCopy).deformed(&g.clusters[0], classified(space.Identity(), other)).blocks[0].normal(0); !n.IsFinite() {
			t.Errorf("half of the scale %v gives the normal %v", scale, n)
		}
	}
}

// BenchmarkSquashedJoints skins 5,000 triangles, with none, one or all of their 40 joints squashed.
func BenchmarkSquashedJoints(b *testing.B) {
	d := newGenerator(0)
	_, g, pose := d.skinnedStrip(5000, 4, 0)
	for _, squashed := range []int{0, 1, 40} {
		for i := range pose.Joints {
			pose.Joints[i] = d.turned(1, 1, 1)
			if i < squashed {
				pose.Joints[i] = d.turned(1, 0.5, 1)
			}
		}
		pose = classified(pose.Joints...)
		b.Run(fmt.Sprint(squashed), func(b *testing.B) {
			var out clusterCopy
			for b.Loop() {
				for i := range g.clusters {
					out.deformed(&g.clusters[i], pose)
				}
			}
		})
	}
}
