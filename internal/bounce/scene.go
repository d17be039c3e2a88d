package bounce

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/raytrace"
	"github.com/facet3d/facet/internal/space"
)

// MaxTriangles is the most that a bake takes. Each needs some 150 bytes.
const MaxTriangles = 8_000_000

// A scene is a frame's still and solid triangles, in the world.
type scene struct {
	triangles []raytrace.Triangle
	materials []material // One for each.
	tree      *raytrace.Tree
}

// takesPart reports whether an item blocks and reflects light. Figures and particles will not stay where they are.
func takesPart(item *pipeline.Item, s *pipeline.Surface) bool {
	skinned := item.Deformation != nil && len(item.Deformation.Joints) > 0
	return s.Pass != pipeline.Blended && item.Geometry.Topology() == pipeline.Triangles && !skinned && !item.Particle
}

func newScene(ctx context.Context, frame *pipeline.Frame) (s *scene, err error) {
	var items []*pipeline.Item
	var count int64
	for i := range frame.Items {
		if item := &frame.Items[i]; takesPart(item, &frame.Surfaces[item.Surface]) {
			items = append(items, item)
			count += int64(item.Geometry.Primitives())
		}
	}
	if count > MaxTriangles {
		return nil, fmt.Errorf("%d triangles cast shadows, and a bake takes %d at most", count, MaxTriangles)
	}
	s = &scene{triangles: make([]raytrace.Triangle, 0, count), materials: make([]material, 0, count)}
	var inspector pipeline.Inspector
	huge := space.Pad(geom.Box{}, 1e12)
	everywhere := space.BoxFrustum(&huge)
	for _, item := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sampler := newMaterialSampler(item, &frame.Surfaces[item.Surface])
		inspector.Inspect(item, &everywhere, func(p *pipeline.Patch) { s.addPatch(p, &sampler) })
	}
	s.tree, err = raytrace.Build(ctx, s.triangles)
	return s, err
}

func (s *scene) addPatch(p *pipeline.Patch, sampler *materialSampler) {
	for _, corners := range p.Triangles {
		t := raytrace.Triangle{p.Positions[corners[0]], p.Positions[corners[1]], p.Positions[corners[2]]}
		if normal := t.Normal(); normal.IsZero() || !normal.Mult(normal).IsFinite() {
			continue
		}
		if m := sampler.average(p, corners); m.opacity > 0 {
			s.triangles, s.materials = append(s.triangles, t), append(s.materials, m)
		}
	}
}

// A tracer casts one worker's rays.
type tracer struct {
	*scene
	rays   *raytrace.Tracer
	random rand.PCG
}

// A hit is where a ray meets a surface.
type hit struct {
	position, normal geom.Vector3 // The normal is of the side that was met.
	distance         float32
	back             bool
	material         *material
}

func (t *tracer) chance() float32 { return float32(t.random.Uint64()>>40) / (1 << 24) }

// closest finds the first surface on a ray. It passes through a cut-out as often as that has holes.
func (t *tracer) closest(origin, direction geom.Vector3, within float32) (h hit, found bool) {
	const mostLayers = 16
	for layer := 1; ; layer++ {
		number, distance := t.rays.Closest(origin, direction, within-h.distance)
		if number < 0 {
			return h, false
		}
		h.position, h.material = origin.Add(direction.Scale(distance)), &t.materials[number]
		h.distance += distance
		h.normal = t.triangles[number].Normal().Unit()
		if h.back = h.normal.Dot(direction) > 0; h.back {
			h.normal = h.normal.Invert()
		}
		if h.material.opacity >= 1 || layer == mostLayers || t.chance() < h.material.opacity {
			return h, true
		}
		origin = offSurface(h.position, h.normal.Invert())
	}
}

// blocked reports whether a surface stops a ray.
func (t *tracer) blocked(origin, direction geom.Vector3, within float32) bool {
	number := t.rays.Any(origin, direction, within)
	if number < 0 || t.materials[number].opacity >= 1 {
		return number >= 0
	}
	_, found := t.closest(origin, direction, within)
	return found
}

// sees reports whether nothing lies between two points.
func (t *tracer) sees(from, to geom.Vector3) bool {
	return from == to || !t.blocked(from, to.Sub(from), 1)
}

// offSurface returns a point from which a ray cannot meet the same surface again. The bias grows as float32 loses precision.
func offSurface(position, normal geom.Vector3) geom.Vector3 {
	p := position.Abs()
	return position.Add(normal.Scale(2e-4 + 2e-6*(p.X+p.Y+p.Z)))
}
