package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/envmap"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shadow"
	"github.com/facet3d/facet/internal/view"
)

// A shadowedLight is a kind of light that can have a shadow map.
type shadowedLight interface {
	wantsShadowMap() bool
	shadowMapSize() int

	// shadowDistance ranks the light for a camera at eye: the least get maps first.
	shadowDistance(eye Vector3) float32

	// fitShadowMap returns how to draw its map at a size, for a camera, in a scene within those bounds.
	fitShadowMap(size int, camera *view.View, scene Box) shadow.Fit
}

// A shadowRequest is a light that asks for a map, and where it stands in a list of lights.
type shadowRequest struct {
	light         shadowedLight
	list          *pipeline.Lights
	sun, punctual int // Its index in the slice of its own kind.
}

// grant tells the light which map is its own.
func (r *shadowRequest) grant(index int) {
	if _, sun := r.light.(*DirectionalLight); sun {
		r.list.Suns[r.sun].Shadow = int32(index + 1)
	} else {
		r.list.Punctual[r.punctual].Shadow = int32(index + 1)
	}
}

// A shadowRenderer draws a render's shadow maps.
type shadowRenderer struct {
	atlas  shadow.Atlas
	lights []shadowedLight // Whose each of the atlas's maps is.

	// These are for one map at a time.
	view    renderView
	fit     shadow.Fit
	casters pipeline.Frame
	items   itemGatherer
}

// allocate gives maps to as many lights as fit: suns first, and then spots from the nearest. A light that
// is in several lists has one map.
func (s *shadowRenderer) allocate(requests []shadowRequest, eye Vector3) {
	slices.SortStableFunc(requests, func(a, b shadowRequest) int {
		return cmp.Compare(a.light.shadowDistance(eye), b.light.shadowDistance(eye))
	})
	s.atlas.Reset()
	for _, r := range requests {
		if !slices.Contains(s.lights, r.light) && s.atlas.Allocate(r.light.shadowMapSize()) {
			s.lights = append(s.lights, r.light)
		}
		if i := slices.Index(s.lights, r.light); i >= 0 {
			r.grant(i)
		}
	}
}

// draw fills the allocated maps for a camera's view, with the casters of its scene, or of a subtree if
// root is not nil.
func (s *shadowRenderer) draw(v *renderView, root *Node) *pipeline.Shadows {
	bounds := hugeBounds()
	if root == nil {
		bounds = v.scene.drawables.bounds()
	}
	height := v.camera.maxImageSize()
	if v.world.environment() != nil { // It shares their image on the graphics card.
		height -= envmap.Height
	}
	s.atlas.Pack(height)
	for i, light := range s.lights {
		s.fit = light.fitShadowMap(int(s.atlas.Maps[i].Size), &v.View, bounds)
		s.view = v.fromLight(&s.fit.View)
		s.items.begin(&s.view, &s.casters)
		s.items.gather(root)
		s.atlas.Draw(i, &s.fit, &s.casters, &v.Eye)
		s.items.end()
	}
	return &s.atlas.Shadows
}

func (s *shadowRenderer) end() {
	s.items.end()
	s.lights = emptied(s.lights)
	s.view = renderView{}
}

func (l *DirectionalLight) wantsShadowMap() bool           { return l.CastShadows }
func (l *DirectionalLight) shadowMapSize() int             { return shadow.MapSize(l.ShadowMapSize) }
func (l *DirectionalLight) shadowDistance(Vector3) float32 { return -1 }

func (l *DirectionalLight) fitShadowMap(size int, camera *view.View, scene Box) shadow.Fit {
	return shadow.FitSun(l.rigidTransform(), size, camera.BoundingSphere(l.ShadowDistance), scene)
}

func (l *SpotLight) wantsShadowMap() bool               { return l.CastShadows && l.effectiveRange() > 0 }
func (l *SpotLight) shadowMapSize() int                 { return shadow.MapSize(l.ShadowMapSize) }
func (l *SpotLight) shadowDistance(eye Vector3) float32 { return l.WorldPosition().Distance(eye) }

func (l *SpotLight) fitShadowMap(size int, _ *view.View, scene Box) shadow.Fit {
	return shadow.FitSpot(l.rigidTransform(), size, coneAngle(l.OuterAngle), l.effectiveRange(), scene)
}
