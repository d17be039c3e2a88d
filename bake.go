package facet

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/pipeline"
)

// BakeLighting overwrites a channel of the mesh's vertex colours with the light that falls on this
// model where it stands, at rest. With no lights given it takes its scene's. Draw the result shadeless.
//
// Suns, points and spots are shadowed, by real rays, by every part in the scene that is not transparent
// and whose node casts shadows. A mesh holds one bake, so clone one that several models share.
func (m *Model) BakeLighting(channel int, lights ...ILight) {
	if len(lights) == 0 && m.scene != nil && m.mesh != nil {
		rest := m.mesh.Dimensions()
		lights = m.scene.lightsReaching(m.worldTransform().Box(&rest))
	}
	var gathered pipeline.Lights
	var gatherer lightGatherer
	for _, light := range lights {
		gatherer.add(&gathered, m.checked(light), ^RenderMask(0))
	}
	shade := newOccluders(m, nil)
	m.bake(channel, func(at bakePoint, old Color) Color {
		sum := at.light(&gathered, shade)
		return NewColorFromLinear(sum.X, sum.Y, sum.Z, old.A)
	})
}

// lightsReaching returns the lights that may shine on something in a box, the world's included.
func (s *Scene) lightsReaching(box Box) (lights []ILight) {
	if s.World != nil && s.World.AmbientLight != nil {
		lights = append(lights, s.World.AmbientLight)
	}
	for _, n := range s.globalLights {
		lights = append(lights, n.kind.(ILight))
	}
	s.localLights.update()
	slots := append(s.localLights.tree.AppendOverlapping(nil, &box), s.localLights.unbounded...)
	slices.Sort(slots) // So that the sum does not depend on the shape of the tree.
	for _, slot := range slots {
		lights = append(lights, s.localLights.nodes[slot].kind.(ILight))
	}
	return lights
}

func (p bakePoint) light(lights *pipeline.Lights, shade *occluders) Vector3 {
	sum := lights.Ambient
	for _, sun := range lights.Suns {
		if share := sun.Attenuation(p.normal, pipeline.Front); share > 0 && !shade.block(p.start, sun.ToLight.Scale(shade.span)) {
			sum = sum.Add(sun.Color.Scale(share))
		}
	}
	for _, lamp := range lights.Punctual {
		if share := lamp.Attenuation(p.place, p.normal, pipeline.Front); share > 0 && !shade.block(p.start, lamp.Position.Sub(p.start)) {
			sum = sum.Add(lamp.Color.Scale(share))
		}
	}
	for _, box := range lights.Boxes {
		sum = sum.Add(box.Color.Scale(box.Attenuation(p.place, p.normal, pipeline.Front)))
	}
	return sum
}

// AOBakeOptions adjusts [Model.BakeAO]. Nil, like the zero value, means the defaults.
type AOBakeOptions struct {
	TargetChannel int
	Color         Color   // What a vertex that is wholly shut in turns to. Zero means a grey of 0.4.
	Distance      float32 // How far, in world units, something can be and still occlude. Zero means 1.
	Rays          int     // For each vertex. Zero means 32.

	// OtherModels, unless it is nil, are all that occludes besides the model itself. Otherwise that is
	// whatever in its scene would shadow it in [Model.BakeLighting].
	OtherModels []*Model
}

// BakeAO mixes a colour into a channel of the mesh's vertex colours, by the share of rays from each
// vertex that hit something near: ambient occlusion. A mesh holds one bake, as for BakeLighting.
func (m *Model) BakeAO(options *AOBakeOptions) {
	o := *cmp.Or(options, &AOBakeOptions{})
	dark := cmp.Or(o.Color, Color{0.4, 0.4, 0.4, 1})
	distance := cmp.Or(o.Distance, 1)
	rays := cmp.Or(o.Rays, 32)
	if rays < 0 || !(0 < distance && distance <= math.MaxFloat32) {
		misuse("%v: ambient occlusion with %d rays of length %v", m, rays, distance)
	}
	ways := hemisphere(rays)
	shade := newOccluders(m, o.OtherModels)
	m.bake(o.TargetChannel, func(at bakePoint, old Color) Color {
		frame := NewLookAtMatrix(Vector3{}, at.normal, Vector3{Y: 1})
		hits := 0
		for _, way := range ways {
			if shade.block(at.start, frame.MultDirection(way).Scale(distance)) {
				hits++
			}
		}
		mixed := NewVector3(old.R, old.G, old.B).Lerp(NewVector3(dark.R, dark.G, dark.B), float32(hits)/float32(rays))
		return Color{mixed.X, mixed.Y, mixed.Z, old.A}
	})
}

// hemisphere returns directions about +Z, as thick as light from each counts: Vogel's spiral on a disc, lifted.
func hemisphere(count int) (ways []Vector3) {
	for i := range count {
		square := (float64(i) + 0.5) / float64(count)
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		ways = append(ways, collide.Vec{X: cos * math.Sqrt(square), Y: sin * math.Sqrt(square), Z: math.Sqrt(1 - square)}.Narrow())
	}
	return ways
}

// A bakePoint is a vertex in the world.
type bakePoint struct {
	place, normal Vector3

	// start is where its rays begin: a hair above it, and towards the middle of its triangles, so that one
	// in a corner is on the right side of the other wall.
	start Vector3
}

func (m *Model) bake(channel int, paint func(at bakePoint, old Color) Color) {
	if m.mesh == nil {
		return
	}
	m.mesh.checkParts()
	positions := m.mesh.VertexPositions
	normals := new(workshop).completeNormals(m.mesh)
	world := m.worldTransform()
	inwards := make([]Vector3, len(positions))
	for _, part := range m.mesh.MeshParts {
		for t := part.triangles(); len(t) > 0; t = t[3:] {
			middle := positions[t[0]].Add(positions[t[1]]).Add(positions[t[2]]).Scale(1.0 / 3)
			for _, vertex := range t[:3] {
				inwards[vertex] = inwards[vertex].Add(middle.Sub(positions[vertex]).Unit())
			}
		}
	}
	inverse, _ := world.Inverse()
	colors := m.mesh.fullColorChannel(channel)
	for i, n := range normals {
		at := bakePoint{place: world.Point(positions[i]), normal: NewVector3(n.Dot(inverse.X), n.Dot(inverse.Y), n.Dot(inverse.Z)).Unit()}
		hair := 1e-3 + 4e-6*at.place.Magnitude()
		inward := world.Direction(inwards[i]).Unit()
		at.start = at.place.Add(inward.Sub(at.normal.Scale(inward.Dot(at.normal))).Add(at.normal).Scale(hair))
		if at.start.IsFinite() && !at.normal.IsZero() {
			colors[i] = paint(at, colors[i])
		}
	}
	m.mesh.UpdateBounds()
}
