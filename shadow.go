package facet

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/raster"
	"github.com/facet3d/facet/internal/space"
)

// A shadowCaster is a light that can have a shadow map.
type shadowCaster interface {
	base() *Node
	mapSize() int

	// shadowView returns how to draw a map of that size for a camera, in a scene within those bounds.
	shadowView(v *viewer, scene Box, size int) shadowView
}

type shadowView struct {
	projection pipeline.Projection
	eye        space.Affine
	scale      pipeline.DepthScale
}

// shadowMapSize returns the side in texels for a light's ShadowMapSize.
func shadowMapSize(asked int) int { return (min(max(cmp.Or(asked, 1024), 64), 4096) + 63) &^ 63 }

// usableShare is the share of a map's side that lies inside its fading border.
const usableShare = 1 - 2.5*pipeline.ShadowBorder

// shadowMaker is the memory with which a camera draws shadow maps.
type shadowMaker struct {
	collector collector
	pipeline  pipeline.Pipeline
	target    raster.ShadowTarget
	casters   []shadowCaster
	shadows   pipeline.Shadows
}

// draw makes the maps that a collector's lights have asked for, and gives them to its frame.
func (m *shadowMaker) draw(main *collector, root *Node) {
	m.plan(main)
	bounds := main.scene.drawables.bounds()
	if root != nil {
		bounds = hugeBounds()
	}
	for i, caster := range m.casters {
		place := &m.shadows.Maps[i]
		view := caster.shadowView(&main.viewer, bounds, int(place.Size))
		place.SetMatrix(&view.projection, &view.eye, &main.frame.Eye, view.scale)

		c := &m.collector
		c.mask = RenderMaskShadowCast
		c.viewer = main.viewer
		c.sectors = main.sectors
		c.casting = true
		c.begin(main.scene, view.projection, view.eye)
		c.addScene(root)
		m.target.Draw(&c.frame, m.pipeline.Run(&c.frame), m.shadows.Depths[int(place.Top)*m.shadows.Width:], m.shadows.Width, view.scale)
		c.end()
	}
	clear(m.casters)
	main.frame.Shadows = &m.shadows
}

// plan gives maps to as many lights as fit: suns first, and then spots from the nearest.
func (m *shadowMaker) plan(main *collector) {
	distance := func(r shadowRequest) float32 {
		if spot, ok := r.caster.(*SpotLight); ok {
			return spot.WorldPosition().Distance(main.viewer.eye.Origin)
		}
		return -1
	}
	slices.SortStableFunc(main.shadowed, func(a, b shadowRequest) int { return cmp.Compare(distance(a), distance(b)) })

	s, height := &m.shadows, 0
	m.casters = m.casters[:0]
	s.Maps = s.Maps[:0]
	s.Width = 0
	for _, r := range main.shadowed {
		size := r.caster.mapSize()
		if !slices.Contains(m.casters, r.caster) && len(m.casters) < pipeline.MaxShadowMaps && height+size <= maxTextureSize {
			m.casters = append(m.casters, r.caster)
			s.Maps = append(s.Maps, pipeline.ShadowMap{Size: float32(size), Top: float32(height)})
			s.Width = max(s.Width, size)
			height = height + size
		}
		if i := slices.Index(m.casters, r.caster); i >= 0 {
			r.grant(&main.frame, i)
		}
	}
	s.Depths = slices.Grow(s.Depths[:0], s.Width*height)[:s.Width*height]
}

// stepUp rounds a length up to one of four steps in each doubling, so that a size that follows
// moving things holds still.
func stepUp(length float32) float32 {
	return float32(math.Exp2(math.Ceil(4*math.Log2(float64(max(length, 1e-6)))) / 4))
}

func (l *DirectionalLight) mapSize() int { return shadowMapSize(l.ShadowMapSize) }

// shadowView covers a ball around what the camera sees, or around the scene if that is smaller. A ball
// is the same size whichever way the camera turns, and the map moves by whole texels, so the edges of
// shadows stand still.
func (l *DirectionalLight) shadowView(v *viewer, scene Box, size int) shadowView {
	covered := v.ballWithin(l.ShadowDistance)
	whole := space.Sphere{scene.Center(), stepUp(scene.Size().Magnitude() / 2)}
	if scene.IsEmpty() {
		whole = covered
	}
	if whole.Radius < covered.Radius {
		covered = whole
	}
	eye := l.rigidTransform()
	zoom := float32(size) / 2 * usableShare / covered.Radius
	var centre [3]float64 // So that a move by whole texels stays one far from the origin.
	for _, axis := range [...]Vector3{eye.X, eye.Y, eye.Z} {
		along := math.Round(float64(axis.Dot(covered.Center))*float64(zoom)) / float64(zoom)
		centre = [3]float64{centre[0] + along*float64(axis.X), centre[1] + along*float64(axis.Y), centre[2] + along*float64(axis.Z)}
	}
	eye.Origin = NewVector3(float32(centre[0]), float32(centre[1]), float32(centre[2]))

	// Ground under a low sun runs a long way along the light. Casters nearer than that are all at depth 0.
	depth := 4 * covered.Radius
	behind := min(max(whole.Center.Sub(eye.Origin).Dot(eye.Z)+whole.Radius, depth), 16*depth)
	projection := pipeline.Projection{Width: size, Height: size, PixelsPerUnit: zoom, Near: -behind, Far: 1.01 * depth, Orthographic: true}
	return shadowView{projection, eye, pipeline.NewDepthScale(-depth, depth)}
}

// ballWithin returns the smallest ball around what the viewer sees within a distance, or at any if that is 0.
func (v *viewer) ballWithin(distance float32) space.Sphere {
	projection := &v.projection
	corner := float32(math.Hypot(float64(projection.Width), float64(projection.Height))) / 2 / projection.PixelsPerUnit
	if !(distance > 0 && distance < projection.Far) {
		distance = projection.Far
	}
	ahead := func(d float32) Vector3 { return v.eye.Origin.Sub(v.eye.Z.Scale(d)) }
	if projection.Orthographic {
		return space.Sphere{ahead((projection.Near + distance) / 2), NewVector3(corner, (distance-projection.Near)/2, 0).Magnitude()}
	}
	cos := 1 / NewVector3(corner, 1, 0).Magnitude()
	if corner < 1 {
		return space.Sphere{ahead(distance / 2 / cos), distance / 2 / cos}
	}
	return space.Sphere{ahead(distance * cos), distance * cos * corner}
}

func (l *SpotLight) mapSize() int { return shadowMapSize(l.ShadowMapSize) }

func (l *SpotLight) shadowView(_ *viewer, scene Box, size int) shadowView {
	const widest = 80 * math.Pi / 180
	eye := l.rigidTransform()
	far := l.effectiveRange()
	if !scene.IsEmpty() {
		far = min(far, stepUp(scene.Center().Distance(eye.Origin)+scene.Size().Magnitude()/2))
	}
	zoom := float32(size) / 2 * usableShare / float32(math.Tan(min(max(l.outer(), 1e-3), widest)))
	projection := pipeline.Projection{Width: size, Height: size, PixelsPerUnit: zoom, Near: far / 2048, Far: far}
	return shadowView{projection, eye, pipeline.NewDepthScale(0, far)}
}
