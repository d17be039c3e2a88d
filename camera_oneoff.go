package facet

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/internal/space"
)

// A MeshDraw is a mesh to be drawn once, with no node.
type MeshDraw struct {
	Mesh      *Mesh
	Transform Matrix4 // To the world.
	Color     Color   // A tint. Zero means white.
}

// RenderMeshes draws meshes once, in the scene's light and shadows. They hide and are hidden as the rest
// of the picture is. Each call is a render, so one call with many is much faster than many calls.
func (c *Camera) RenderMeshes(scene *Scene, draws ...MeshDraw) {
	f := c.begin(scene)
	canvas := f.collector.canvas(placement{world: space.Identity(), tint: white()})
	for _, d := range draws {
		canvas.DrawMesh(d.Mesh, d.Transform, cmp.Or(d.Color, white()))
	}
	canvas.close()
	f.finish(nil)
}

// Render draws some models where they are, without their descendants. They need not be in the scene.
// Unless lights is nil, those shine on them instead of the scene's.
func (c *Camera) Render(scene *Scene, lights []ILight, models ...*Model) {
	f := c.begin(scene)
	if lights != nil {
		f.collector.replaceLights(lights)
	}
	for _, m := range models {
		if m != nil && !m.worldBounds().IsEmpty() {
			f.collector.add(&m.Node)
		}
	}
	f.finish(nil)
}

// A Sprite3D is a 2D image at a point in the world. It keeps its size on the screen, and is hidden by
// whatever is nearer than that point.
type Sprite3D struct {
	Texture       *Texture
	WorldPosition Vector3 // Of its middle.
	Scale         Vector2 // Pixels to a texel. (0, 0) means (1, 1), and a negative part flips it.
	Rotation      float32 // Radians, anticlockwise.
	Color         Color   // A tint. Zero means white.
	DepthOffset   float32 // As for a material.
	CompositeMode CompositeMode
}

// RenderSprite3D draws sprites once, unlit and blended, from far to near. Each call is a render.
func (c *Camera) RenderSprite3D(scene *Scene, sprites ...Sprite3D) {
	f := c.begin(scene)
	if f.card == nil {
		f.card = NewQuadMesh(2, 2)
		f.card.MeshParts[0].Material = &Material{Color: white(), Shadeless: true, Visible: true, TransparencyMode: TransparencyModeTransparent}
	}
	canvas := f.collector.canvas(placement{world: space.Identity(), tint: white()})
	look := f.card.Material()
	for i := range sprites {
		if s := &sprites[i]; s.Texture != nil && s.Texture.image != nil {
			look.Texture = s.Texture
			look.DepthOffset = s.DepthOffset
			look.CompositeMode = s.CompositeMode
			f.collector.forgetSurfaces()
			canvas.DrawMesh(f.card, c.placeSprite(s), cmp.Or(s.Color, white()))
		}
	}
	look.Texture = nil
	canvas.close()
	f.draw()
}

// placeSprite returns the transform of a square of side 2 that shows a sprite. Its corner is rounded to
// a whole pixel, so that its texels stay even.
func (c *Camera) placeSprite(s *Sprite3D) Matrix4 {
	size := s.Texture.Image().Bounds().Size()
	scale := cmp.Or(s.Scale, Vector2{X: 1, Y: 1})
	half := Vector2{X: float32(size.X) * scale.X / 2, Y: float32(size.Y) * scale.Y / 2}
	at := c.WorldToScreenPixels(s.WorldPosition)
	snap := func(middle, half float32) float32 { return float32(math.Round(float64(middle-half))) + half }
	x := snap(at.X, half.X)
	y := snap(at.Y, half.Y)
	v := &c.state.collector.viewer
	pixel := 1 / v.projection.PixelsPerUnit
	if !v.projection.Orthographic {
		pixel *= at.Z
	}
	place := v.eye
	place.Origin = c.ScreenToWorldPixels(x, y, at.Z)
	return NewMatrix4Scale(half.X*pixel, half.Y*pixel, pixel).Mult(NewMatrix4Rotate(0, 0, 1, s.Rotation)).Mult(place.Matrix())
}
