// Package shadow fits shadow maps to what a camera sees, and keeps them up to date. The CPU rasterizer draws them for both
// back ends, and shaders/shadow.kage reads them.
//
// Maps are cached a tile at a time. A tile is drawn only if a receiver can read it, and the fingerprints of the casters over
// it have changed. So a cached picture is the picture that a new cache would give, to the bit.
package shadow

import (
	"hash/maphash"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/raster"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/view"
)

// A Light is all that decides a light's maps, but for its casters.
type Light struct {
	Key   Key
	Kind  pipeline.ShadowKind
	Pose  space.Affine // A rotation and a translation. It shines along −Z.
	Size  int          // From [MapSize].
	Range float32      // For a sun, how far from the camera its shadows reach, or 0 for the whole view.
	Angle float64      // From a spot light's axis to the edge of its cone, in radians.
}

// A Key finds a light's maps again. It is only a hint: whatever maps it finds are checked before they are used.
type Key [2]uintptr

// Casters are what casts shadows into a render.
type Casters interface {
	// Bounds returns a box around them all.
	Bounds() geom.Box

	// Gather returns a frame of those that may touch a volume. It is valid until the next call.
	Gather(volume space.Frustum) *pipeline.Frame
}

// Stats count a renderer's work since Begin.
type Stats struct{ Maps, Texels, Triangles int }

// A Renderer makes a camera's shadows. The zero value is ready for Begin.
type Renderer struct {
	Stats Stats

	atlas     atlas
	seed      maphash.Seed
	camera    view.View
	receivers receivers

	// These are for one light at a time.
	toLight space.Affine // From the world, less the light's origin.
	origin  geom.Vector3
	windows []window
	casters []caster

	// And these for one window.
	still, moving, stale tileSums
	layer                pipeline.Frame
	pipeline             pipeline.Pipeline
	target               raster.ShadowTarget
}

// Begin starts the shadows of a frame, whose lit items receive them. The maps that it keeps take at most so many texels.
func (r *Renderer) Begin(frame *pipeline.Frame, budget int) {
	if r.seed == (maphash.Seed{}) {
		r.seed = maphash.MakeSeed()
	}
	r.Stats = Stats{}
	r.atlas.begin(budget)
	r.camera = view.View{Eye: frame.Eye, Projection: frame.Projection}
	r.receivers.set(frame)
}

// ReceiveEverywhere has the shadows that follow drawn for receivers anywhere, to be ready for later frames.
func (r *Renderer) ReceiveEverywhere() { r.receivers.everywhere() }

// HasRoomFor reports whether a light's maps can be kept while they are idle, beside those that there are.
func (r *Renderer) HasRoomFor(l *Light) bool { return r.atlas.hasRoomFor(Texels(l.Kind, l.Size)) }

// Draw brings a light's maps up to date for the receivers, and returns how to read them.
func (r *Renderer) Draw(l *Light, casters Casters) pipeline.Shadow {
	shadow := pipeline.Shadow{Kind: l.Kind, Strength: 1}
	if !r.receivers.mayBeLitBy(l) {
		return shadow
	}
	bounds := casters.Bounds()
	if bounds.IsEmpty() {
		return shadow
	}
	r.fit(l, bounds, &shadow)
	if !r.markNeededTiles(l) {
		return shadow
	}
	frame := casters.Gather(r.casterVolume(l))
	r.measureCasters(frame, l)
	for i := range r.windows {
		r.refresh(&r.windows[i], r.mapOf(l, i, &shadow), frame)
	}
	r.Stats.Maps += shadow.Count
	return shadow
}

// mapOf returns the map of one of a light's windows, which it adds to the shadow. It returns nil for an inner cascade that
// nothing reads.
func (r *Renderer) mapOf(l *Light, index int, shadow *pipeline.Shadow) *cachedMap {
	w := &r.windows[index]
	if l.Kind != pipeline.Cascaded {
		m := r.atlas.find(mapKey{l.Key, 0, w.mapSize})
		shadow.Maps[0], shadow.Count = &m.ShadowMap, 1
		return m
	}
	if w.neededArea.Empty() && index+1 < len(r.windows) {
		return nil
	}
	m := r.atlas.find(mapKey{l.Key, w.level, w.mapSize})
	shadow.Maps[shadow.Count], shadow.Cascades[shadow.Count] = &m.ShadowMap, w.cascade
	shadow.Count++
	return m
}
