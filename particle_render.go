package facet

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// frame returns the transform from the particles' space to the world.
func (s *ParticleSystem) frame() space.Affine {
	if s.Settings.LocalPosition {
		return *s.worldTransform()
	}
	return space.Identity()
}

// reach returns how far a particle of scale 1 can extend from its position, however it turns.
func (s *ParticleSystem) reach() (radius float32) {
	for _, m := range s.models {
		if m.mesh == nil {
			continue
		}
		if box := m.mesh.Dimensions(); !box.IsEmpty() {
			radius = max(radius, box.Min.Abs().Max(box.Max.Abs()).Mult(m.scale).Magnitude())
		}
	}
	return radius
}

// size returns the particle's greatest scale, or 0 if it cannot be drawn.
func (p *Particle) size() float32 {
	if !p.Position.Add(p.Scale).Add(p.Rotation).IsFinite() {
		return 0
	}
	scale := p.Scale.Abs()
	return max(scale.X, scale.Y, scale.Z)
}

func (s *ParticleSystem) worldBounds() Box {
	box := geom.EmptyBox()
	largest := float32(0)
	for i := range s.particles {
		if size := s.particles[i].size(); size > 0 {
			box = box.Include(s.particles[i].Position)
			largest = max(largest, size)
		}
	}
	if box.IsEmpty() {
		return box
	}
	frame := s.frame()
	margin := largest * s.reach() * frame.MaxScale()
	return space.Pad(frame.Box(&box), margin)
}

func (s *ParticleSystem) boundingSphere() space.Sphere {
	identity := space.Identity()
	return identity.BoundingSphere(s.worldBounds())
}

// collect makes each particle in view an item of its own. So the pipeline sorts them with everything
// else that is blended, and batches them as it does any neighbours.
func (s *ParticleSystem) collect(c *collector) {
	frame := s.frame()
	whole := c.placementOf(&s.Node, &frame, white())
	reach := s.reach() * whole.world.MaxScale()
	unmoved := whole.world == space.Identity()
	bySector := c.sortsBySector(&s.Node)
	for i := range s.particles {
		p := &s.particles[i]
		m := s.models[p.birth.model]
		size := p.size()
		at := whole.world.Point(p.Position)
		if m.mesh == nil || size == 0 || !c.frustum.IntersectsSphere(at, size*reach) || bySector && c.sectors.hidesPoint(at) {
			continue
		}
		one, rotation := whole, m.rotation
		rolls := !p.Rotation.IsZero() && m.mesh.hasBillboard()
		if !p.Rotation.IsZero() && !rolls {
			rotation = rotation.Mult(turnedAboutAxes(p.Rotation))
		}
		one.world.Compose(p.Position, rotation, m.scale.Mult(p.Scale))
		if !unmoved {
			one.world.Concat(&one.world, &whole.world)
		}
		one.tint = whole.tint.Mult(m.Color).Mult(p.Color)
		first := len(c.frame.Items)
		c.addModel(m, &one, nil)
		for k := first; rolls && k < len(c.frame.Items); k++ {
			roll(&c.frame.Items[k].World, p.Rotation.Z)
		}
	}
}

// turnedAboutAxes returns the rotation by some radians about X, then Y, then Z.
func turnedAboutAxes(angles Vector3) geom.Quaternion {
	about := geom.NewQuaternionFromAxisAngle
	return about(Vector3{X: 1}, angles.X).Mult(about(Vector3{Y: 1}, angles.Y)).Mult(about(Vector3{Z: 1}, angles.Z))
}

// roll turns a billboard about its own Z, and keeps its scale.
func roll(world *space.Affine, angle float32) {
	sin, cos := math.Sincos(float64(angle))
	x, y := world.X, world.Y
	world.X = x.Scale(float32(cos)).Add(y.Unit().Scale(x.Magnitude() * float32(sin)))
	world.Y = y.Scale(float32(cos)).Sub(x.Unit().Scale(y.Magnitude() * float32(sin)))
}

// addLooks adds each model in each colour of the curve, since one that fades takes another shader.
func (s *ParticleSystem) addLooks(c *collector) {
	for _, m := range s.models {
		if m.mesh == nil {
			continue
		}
		c.addModel(m, &placement{tint: m.Color}, nil)
		for _, point := range s.Settings.ColorCurve.points {
			c.addModel(m, &placement{tint: m.Color.Mult(point.color)}, nil)
		}
	}
}
