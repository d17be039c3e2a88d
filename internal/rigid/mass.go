package rigid

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/internal/contact"
	"github.com/facet3d/facet/internal/space"
)

// Density is that of shapes, in kilograms to the cubic metre: about a crate's.
const Density = 100

// A PrincipalInertia is an inertia tensor, as its moments about some axes.
type PrincipalInertia struct {
	Moments vec
	Axes    quat
}

// A symmetric is a 3×3 matrix that is.
type symmetric struct{ xx, yy, zz, xy, xz, yz float32 }

func diagonal(v vec) symmetric { return symmetric{xx: v.X, yy: v.Y, zz: v.Z} }

// outer returns k·v·vᵀ.
func outer(v vec, k float32) symmetric {
	return symmetric{k * v.X * v.X, k * v.Y * v.Y, k * v.Z * v.Z, k * v.X * v.Y, k * v.X * v.Z, k * v.Y * v.Z}
}

func (m symmetric) plus(n symmetric, k float32) symmetric {
	return symmetric{m.xx + k*n.xx, m.yy + k*n.yy, m.zz + k*n.zz, m.xy + k*n.xy, m.xz + k*n.xz, m.yz + k*n.yz}
}

func (m *symmetric) times(v vec) vec {
	return vec{X: m.xx*v.X + m.xy*v.Y + m.xz*v.Z, Y: m.xy*v.X + m.yy*v.Y + m.yz*v.Z, Z: m.xz*v.X + m.yz*v.Y + m.zz*v.Z}
}

// scaled returns S·m·S, for a diagonal S.
func (m symmetric) scaled(s vec) symmetric {
	return symmetric{m.xx * s.X * s.X, m.yy * s.Y * s.Y, m.zz * s.Z * s.Z, m.xy * s.X * s.Y, m.xz * s.X * s.Z, m.yz * s.Y * s.Z}
}

// rotated returns R·m·Rᵀ.
func (m *symmetric) rotated(r *space.Affine) symmetric {
	x, y, z := vec{X: r.X.X, Y: r.Y.X, Z: r.Z.X}, vec{X: r.X.Y, Y: r.Y.Y, Z: r.Z.Y}, vec{X: r.X.Z, Y: r.Y.Z, Z: r.Z.Z}
	mx, my := m.times(x), m.times(y)
	return symmetric{mx.Dot(x), my.Dot(y), m.times(z).Dot(z), mx.Dot(y), mx.Dot(z), my.Dot(z)}
}

// A solid is a volume, with its first and second moments about some point.
type solid struct {
	volume float32
	first  vec
	second symmetric
}

// addBlob adds a volume at a point, with second moments about that.
func (s *solid) addBlob(volume float32, at vec, own symmetric) {
	s.volume += volume
	s.first = s.first.Add(at.Scale(volume))
	s.second = s.second.plus(own, 1).plus(outer(at, volume), 1)
}

// addHull adds a tetrahedron from the middle to each triangle of the faces.
func (s *solid) addHull(c *contact.Convex, about vec) {
	for _, f := range c.Faces {
		for i := 2; i < len(f.Corners); i++ {
			p, q, r := c.Vertices[f.Corners[0]].Sub(c.Middle), c.Vertices[f.Corners[i-1]].Sub(c.Middle), c.Vertices[f.Corners[i]].Sub(c.Middle)
			volume, centroid := p.Cross(q).Dot(r)/6, p.Add(q).Add(r).Scale(0.25)
			var own symmetric
			for _, corner := range [...]vec{{}, p, q, r} {
				own = own.plus(outer(corner.Sub(centroid), volume), 1.0/20)
			}
			s.addBlob(volume, centroid.Add(c.Middle).Sub(about), own)
		}
	}
}

// addCapsule adds a cylinder and two hemispheres.
func (s *solid) addCapsule(c *contact.Convex, about vec) {
	along, r := c.Vertices[len(c.Vertices)-1].Sub(c.Vertices[0]), c.Radius
	height := length(along)
	tube, ball := math.Pi*r*r*height, 4*math.Pi/3*r*r*r
	across := tube*r*r/4 + ball*r*r/5
	lengthwise := tube*height*height/12 + ball*(r*r/5+height*height/4+3*height*r/8)
	s.addBlob(tube+ball, c.Middle.Sub(about), diagonal(vec{X: across, Y: across, Z: across}).plus(outer(along.Unit(), lengthwise-across), 1))
}

// weigh finds the body's mass, its centre and its inertia. One with no volume weighs as a ball of 1 kg and a unit across.
func (b *Body) weigh() {
	var whole solid
	var about vec
	for i, s := range b.shapes {
		if i == 0 {
			about = s.Convex.Middle
		}
		switch {
		case s.Mesh != nil || b.Kind == Static:
		case len(s.Convex.Faces) > 0:
			whole.addHull(&s.Convex, about)
		default:
			whole.addCapsule(&s.Convex, about)
		}
	}
	if !(whole.volume > 1e-20 && whole.volume < 1e20) {
		whole, about = solid{volume: 1.0 / Density, second: diagonal(vec{X: 1, Y: 1, Z: 1}.Scale(0.05 / Density))}, vec{}
	}
	offset := whole.first.Scale(1 / whole.volume)
	b.mass, b.centre = cmp.Or(b.Mass, Density*whole.volume), about.Add(offset)
	b.inverseInertia = inverseInertia(outer(offset, -1).plus(whole.second, 1/whole.volume), b.mass)
	if b.Centre != nil {
		b.centre = *b.Centre
	}
	if given := b.Inertia; given != nil {
		var axes space.Affine
		axes.X, axes.Y, axes.Z = given.Axes.Axes()
		principal := diagonal(vec{X: 1 / given.Moments.X, Y: 1 / given.Moments.Y, Z: 1 / given.Moments.Z})
		b.inverseInertia = principal.rotated(&axes)
	}
	b.measure()
}

// inverseInertia returns that of a mass with some covariance.
func inverseInertia(c symmetric, mass float32) symmetric {
	const floor = 1e-4 // Of the sum of the moments, so that a needle has some about its length.
	trace := c.xx + c.yy + c.zz
	m := diagonal(vec{X: 1, Y: 1, Z: 1}.Scale(1+floor)).plus(c, -1/trace)
	tensor := space.Affine{X: m.times(vec{X: 1}), Y: m.times(vec{Y: 1}), Z: m.times(vec{Z: 1})}
	i, _ := tensor.Inverse()
	return symmetric{}.plus(symmetric{i.X.X, i.Y.Y, i.Z.Z, i.X.Y, i.X.Z, i.Y.Z}, 1/(trace*mass))
}

func (b *Body) measure() {
	if b.reach, b.extent = 0, 0; len(b.shapes) == 0 {
		b.extent = 0.5
	}
	for _, s := range b.shapes {
		reach := s.core.Min.Sub(b.centre).Abs().Max(s.core.Max.Sub(b.centre).Abs()).Magnitude()
		b.reach, b.extent = max(b.reach, reach), max(b.extent, reach+s.Convex.Radius)
	}
}
