//go:build !headless

package facet_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gametest"
)

func TestReadsStayInsideAnEbitenSubImage(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		atlas, patch := redOnGreen()
		s.wantOnlyRedAtTheEdges(ebiten.NewImageFromImage(atlas).SubImage(patch))
	})
}

// Ebitengine moves images between its atlases as the frames go by.
func TestFrame200InASubImageEqualsFrame1(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		atlas, patch := redOnGreen()
		for x, img := range []image.Image{atlas.SubImage(patch), ebiten.NewImageFromImage(atlas).SubImage(patch)} {
			material := flat(white)
			material.Texture = facet.NewTexture(img)
			s.add(square(material, 1, -1)).Move(float32(2*x-1), 0, 0)
		}
		screen, area := ebiten.NewImage(96, 96), image.Rect(16, 16, 80, 80)
		for frame := 1; frame <= 200; frame++ {
			s.camera.Clear()
			s.camera.RenderScene(s.scene)
			var options ebiten.DrawImageOptions
			options.GeoM.Translate(16, 16)
			screen.Clear()
			screen.SubImage(area).(*ebiten.Image).DrawImage(s.camera.ColorTexture(), &options)
			if frame == 1 || frame == 200 {
				shown := picture{image.NewRGBA(screen.Bounds()), s.T}
				screen.ReadPixels(shown.Pix)
				shown.wantOnly(area, red, empty)
			}
			gametest.NextFrame()
		}
	})
}

func TestAnEbitenImageIsALiveTexture(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		live, material := ebiten.NewImage(3, 3), glass(white, 1)
		material.Texture = facet.NewTexture(live)
		s.add(square(material, 1, -2))
		for _, c := range []facet.Color{red, facet.NewColor(0, 1, 0, 0.4)} {
			live.Fill(c)
			s.shoot().want(32, 32, c)
		}
	})
}

// On Kage, a material's maps are copied into one atlas.
func TestAnEbitenImageStaysLiveBesideAnotherMap(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		live := ebiten.NewImage(3, 3)
		m := s.wall(true)
		m.Color = black
		m.Emissive = white
		m.EmissiveTexture = facet.NewTexture(live)
		m.NormalTexture = facet.NewTexture(imageOf(1, color.NRGBA{128, 128, 255, 255}))
		for _, c := range []facet.Color{red, green} {
			live.Fill(c)
			s.shoot().want(32, 32, c)
		}
	})
}

func TestTheDepthTextureHoldsLinearDepth(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.camera.SetNear(1)
		s.camera.SetFar(9)
		s.only(square(flat(red), 1, -3.7))
		for _, smooth := range []bool{false, true} {
			s.camera.SetAntialiasing(smooth)
			s.shoot()
			for x, want := range map[int]float32{39: 2.7 / 8, 42: 1} {
				d := s.camera.DepthTexture().At(x, 32).(color.RGBA)
				wantNumber(s.T, "100 times the share", 100*(float32(d.R)+float32(d.G)/255+float32(d.B)/65025)/255, 100*want)
			}
		}
	})
}
