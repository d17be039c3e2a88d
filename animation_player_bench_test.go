package facet_test

import (
	"fmt"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
)

// swaying returns a clip of 30 keys for the position and rotation of each of some bones.
func swaying(bones []string, angle float32) *facet.Animation {
	times, positions, rotations := make([]float32, 30), make([]facet.Vector3, 30), make([]facet.Quaternion, 30)
	for i := range times {
		times[i], positions[i].Y = float32(i)/30, float32(i%2)
		rotations[i] = geom.NewQuaternionFromAxisAngle(up, angle*float32(i))
	}
	clip := facet.NewAnimation("")
	for _, bone := range bones {
		clip.AddPositionTrack(bone, facet.InterpolationLinear, times, positions)
		clip.AddRotationTrack(bone, facet.InterpolationLinear, times, rotations)
	}
	return clip
}

// BenchmarkPlayers poses 200 skeletons of 40 bones.
func BenchmarkPlayers(b *testing.B) {
	var bones []string
	for i := range 40 {
		bones = append(bones, fmt.Sprint("Bone", i))
	}
	walk, run := swaying(bones, 0.03), swaying(bones, 0.06)
	for _, blend := range []float32{0, 1e9} {
		b.Run(fmt.Sprint("fading=", blend > 0), func(b *testing.B) {
			var players []*facet.AnimationPlayer
			for range 200 {
				p := chain(bones...)[0].AnimationPlayer()
				p.BlendTime = blend
				p.PlayAnim(walk)
				p.PlayAnim(run)
				p.Update(2)
				players = append(players, p)
			}
			for b.ReportAllocs(); b.Loop(); {
				for _, p := range players {
					p.Update(1.0 / 60)
				}
			}
		})
	}
}
