package facet_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// quarters returns a material that is red and green above, and blue and white below.
func quarters() *facet.Material { return textured(2, red, green, blue, white) }

func TestAnOverrideChangesOneModelAndFollowsTheRest(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := textured(1, white)
		mesh := square(material, 0.5, -2)
		left, right := s.add(mesh), s.add(mesh)
		left.Move(-1, 0, 0)
		right.Move(1, 0, 0)
		s.shoot()
		calls := s.camera.Stats().DrawCalls

		left.Override(material).SetColor(facet.NewColor(1, 0, 1, 1))
		s.shoot().want(16, 32, facet.NewColor(1, 0, 1, 1)).want(48, 32, white)
		if s.camera.Stats().DrawCalls != calls {
			s.Errorf("the override took the draw calls from %d to %d", calls, s.camera.Stats().DrawCalls)
		}
		material.Texture = facet.NewTexture(imageOf(1, facet.NewColor(1, 1, 0, 1)))
		right.Override(nil).SetTexture(facet.NewTexture(imageOf(1, blue)))
		s.shoot().want(16, 32, red).want(48, 32, blue)
		right.ClearOverrides()
		s.shoot().want(48, 32, facet.NewColor(1, 1, 0, 1))
	})
}

func TestATexturePlayerScrollsRotatesAndScalesOneModel(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, c := range []struct {
			set               func(*facet.TexturePlayer)
			topLeft, topRight facet.Color
		}{
			{func(p *facet.TexturePlayer) { p.Scroll.X = 0.25 }, green, red},
			{func(p *facet.TexturePlayer) { p.Scroll.Y = 1e6 + 0.25 }, blue, white},
			{func(p *facet.TexturePlayer) { p.Spin = math.Pi / 4 }, blue, red},
			{func(p *facet.TexturePlayer) { p.Growth.X = -1 }, green, red},
		} {
			material := quarters()
			s.only()
			model := s.add(square(material, 1, -2))
			s.add(model.Mesh()).Move(0, -2, 0)
			player := facet.NewTexturePlayer(model, material)
			c.set(player)
			player.Update(2)
			player.Update(float32(math.NaN()))
			s.shoot().want(24, 24, c.topLeft).want(40, 24, c.topRight).want(24, 56, red)
		}
	})
}

func TestAFlipBookShowsItsFramesInTurn(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		material := quarters()
		material.UV = facet.UVTransform{Scale: facet.Vector2{X: 0.5, Y: 0.5}, Offset: facet.Vector2{Y: 0.5}}
		player := facet.NewTexturePlayer(s.add(square(material, 1, -2)), material)
		book := facet.NewTextureAnimationPixels(10, material.Texture.Image(), 0, 0, 1, 0, 0, 1)
		book.Frames = append(book.Frames, facet.TextureFrame{Texture: facet.NewTexture(imageOf(1, black))})
		player.Play(book)
		player.Update(0.05)
		for _, want := range []facet.Color{red, green, blue, black, red} {
			s.shoot().want(20, 20, want).want(44, 44, want)
			player.Play(book)
			player.Update(0.1)
		}
		player.PlaySpeed = -1
		player.Update(0.2)
		s.shoot().want(32, 32, black)
		book.Once = true
		player.Update(60)
		player.Stop()
		player.PlaySpeed = 1
		player.Update(0.1)
		s.shoot().want(32, 32, red)
	})
}

func TestAFlipBookPlaysBackwardsFromItsEndAndLeavesNoFrameBehind(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		player := facet.NewTexturePlayer(s.add(square(textured(1, red), 1, -2)), nil)
		player.PlaySpeed = -1
		player.Play(&facet.TextureAnimation{FPS: 1, Once: true, Frames: []facet.TextureFrame{
			{Texture: textured(1, green).Texture}, {Texture: textured(1, blue).Texture},
		}})
		player.Update(0.5)
		s.shoot().want(32, 32, blue)
		player.Update(1)
		s.shoot().want(32, 32, green)
		player.Play(nil)
		s.shoot().want(32, 32, red)
	})
}
