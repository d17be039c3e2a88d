package facet_test

import (
	"bytes"
	"sync"
	"testing"

	"github.com/facet3d/facet"
)

// sharedAssets are what several scenes use, none of it prepared yet.
type sharedAssets struct {
	puppet, face *facet.Scene
	ball         *facet.Mesh
}

func newSharedAssets(t testing.TB) sharedAssets {
	material := textured(2, red, green, blue, empty)
	material.Texture.Mipmaps = true
	material.TransparencyMode = facet.TransparencyModeAlphaClip
	material.NormalTexture = facet.NewTexture(imageOf(1, facet.NewColor(0.5, 0.6, 1, 1)))
	material.PerPixelLighting = true
	ball := facet.NewIcosphereMesh(2)
	ball.MeshParts[0].Material = material
	return sharedAssets{loaded(t, puppetFile(vec(0, 0, -4), vec(1, 0, 0))), loaded(t, morphFile()), ball}
}

// play builds a scene of the assets, and returns its picture and how far a ray went.
func (a sharedAssets) play(backend facet.Backend) (pixels []byte, distance float32) {
	scene := a.puppet.Clone()
	player := scene.Get("Rig").AnimationPlayer()
	player.PlayAnim(scene.Root.Library().FindAnimation("move"))
	player.Update(0.5)

	face := a.face.Get("Face").Clone().(*facet.Model)
	face.SetMorphWeight("Enter", 1)
	ball := facet.NewModel("Ball", a.ball)
	ball.AddChildren(facet.NewBoundingTriangles("Solid", a.ball))
	balls := facet.NewInstances("Balls", ball)
	balls.Add(facet.NewMatrix4Translate(-2, 0, -4))
	sun := facet.NewDirectionalLight("Sun", 1, 1, 1, 1)
	sun.CastShadows = true
	sun.ShadowMapSize = 64
	scene.Root.AddChildren(face, balls, sun)

	camera := facet.NewCamera(64, 64)
	camera.SetBackend(backend)
	camera.SetFieldOfView(90)
	camera.Clear()
	camera.RenderScene(scene)
	hit, _ := scene.Raycast(vec(-2, 0, 0), vec(-2, 0, -9), nil)
	return camera.Image().Pix, -hit.Position.Z
}

// The race detector makes most of this test.
func TestScenesInSeparateGoroutinesShareAssetsFromTheirFirstUse(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		backend := s.camera.Backend()
		want, _ := newSharedAssets(s).play(backend)
		for range 5 {
			assets := newSharedAssets(s)
			var group sync.WaitGroup
			for range 4 {
				group.Go(func() {
					pixels, distance := assets.play(backend)
					if !bytes.Equal(pixels, want) || distance < 3 || distance > 3.05 {
						s.Errorf("the picture differs from that of a scene on its own, or the ball is %v away and not 3", distance)
					}
				})
			}
			group.Wait()
		}
	})
}
