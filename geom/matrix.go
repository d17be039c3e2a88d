package geom

// A Matrix4 is an affine transform of row vectors. Rows 0 to 2 are where it takes the X, Y and Z
// axes and row 3 is the translation, so its memory order is glTF's. The last column is (0, 0, 0, 1).
type Matrix4 [4][4]float32

// NewMatrix4 returns the identity.
func NewMatrix4() Matrix4 { return NewMatrix4Scale(1, 1, 1) }

// NewMatrix4FromAxes returns the transform with the given axes and origin.
func NewMatrix4FromAxes(x, y, z, origin Vector3) Matrix4 {
	return Matrix4{{x.X, x.Y, x.Z, 0}, {y.X, y.Y, y.Z, 0}, {z.X, z.Y, z.Z, 0}, {origin.X, origin.Y, origin.Z, 1}}
}

// NewMatrix4Translate returns a translation by (x, y, z).
func NewMatrix4Translate(x, y, z float32) Matrix4 {
	return Matrix4{{0: 1}, {1: 1}, {2: 1}, {x, y, z, 1}}
}

// NewMatrix4Scale returns a scaling along each axis.
func NewMatrix4Scale(x, y, z float32) Matrix4 { return Matrix4{{0: x}, {1: y}, {2: z}, {3: 1}} }

// NewMatrix4Rotate returns a rotation by angle radians about the axis (x, y, z).
func NewMatrix4Rotate(x, y, z, angle float32) Matrix4 {
	return NewQuaternionFromAxisAngle(Vector3{x, y, z}, angle).ToMatrix4()
}

// NewLookAtMatrix returns the rotation that points +Z, a model's front, from one point to another,
// with +Y as close to up as it can be. Equal points give the identity.
func NewLookAtMatrix(from, to, up Vector3) Matrix4 {
	z := to.Sub(from).Unit()
	if z.IsZero() {
		return NewMatrix4()
	}
	x := up.Unit().Cross(z)
	if x.MagnitudeSquared() < 1e-10 { // Looking along up: any roll is as good as another.
		x = z.perpendicular()
	}
	y := z.Cross(x).Unit()
	return NewMatrix4FromAxes(y.Cross(z), y, z, Vector3{})
}

func (m *Matrix4) row(i int) Vector3 { return Vector3{m[i][0], m[i][1], m[i][2]} }

// Right returns the unit direction of the transformed +X axis.
func (m Matrix4) Right() Vector3 { return m.row(0).Unit() }

// Up returns the unit direction of the transformed +Y axis.
func (m Matrix4) Up() Vector3 { return m.row(1).Unit() }

// Forward returns the unit direction of the transformed +Z axis: a model's front, and the
// opposite of where a camera or a light points.
func (m Matrix4) Forward() Vector3 { return m.row(2).Unit() }

// Translation returns where m takes the origin.
func (m Matrix4) Translation() Vector3 { return m.row(3) }

// Mult returns the transform that applies m first and n second.
func (m Matrix4) Mult(n Matrix4) Matrix4 {
	return NewMatrix4FromAxes(n.MultDirection(m.row(0)), n.MultDirection(m.row(1)), n.MultDirection(m.row(2)), n.MultVec(m.row(3)))
}

// MultVec transforms the point p.
func (m Matrix4) MultVec(p Vector3) Vector3 { return m.MultDirection(p).Add(m.row(3)) }

// MultDirection transforms the direction v, which translation does not affect.
func (m Matrix4) MultDirection(v Vector3) Vector3 {
	return m.row(0).Scale(v.X).Add(m.row(1).Scale(v.Y)).Add(m.row(2).Scale(v.Z))
}

// Determinant returns the factor by which m scales volumes. It is negative if m mirrors.
func (m Matrix4) Determinant() float32 { return m.row(0).Dot(m.row(1).Cross(m.row(2))) }

// Inverted returns the inverse of m, by its adjugate, or the identity if m is singular.
func (m Matrix4) Inverted() Matrix4 {
	k := 1 / m.Determinant()
	a := m.row(1).Cross(m.row(2)).Scale(k)
	b := m.row(2).Cross(m.row(0)).Scale(k)
	c := m.row(0).Cross(m.row(1)).Scale(k)
	if !a.Add(b).Add(c).IsFinite() {
		return NewMatrix4()
	}
	t := m.row(3).Invert()
	return NewMatrix4FromAxes(Vector3{a.X, b.X, c.X}, Vector3{a.Y, b.Y, c.Y}, Vector3{a.Z, b.Z, c.Z}, Vector3{a.Dot(t), b.Dot(t), c.Dot(t)})
}

// Decompose splits m into a scale, then a rotation, then a translation. Shear is dropped, and a mirror
// comes out as a negative X scale.
func (m Matrix4) Decompose() (position, scale Vector3, rotation Matrix4) {
	scale = Vector3{m.row(0).Magnitude(), m.row(1).Magnitude(), m.row(2).Magnitude()}
	if m.mirrors() {
		scale.X = -scale.X
	}
	return m.row(3), scale, m.ToQuaternion().ToMatrix4()
}

func (m Matrix4) mirrors() bool { return m.Right().Dot(m.Up().Cross(m.Forward())) < 0 }

// ToQuaternion returns the rotation that [Matrix4.Decompose] finds. It keeps the direction of the
// Z axis, so a camera under a sheared parent still looks where it should.
func (m Matrix4) ToQuaternion() Quaternion {
	x := m.Right()
	y := m.Up()
	z := m.Forward()
	// An axis that was scaled to zero is rebuilt from those that remain.
	if z.IsZero() {
		z = x.Cross(y).Unit()
	}
	switch {
	case !z.IsZero():
	case !x.IsZero():
		z = x.perpendicular()
	case !y.IsZero():
		z = y.perpendicular()
	default:
		return Quaternion{W: 1}
	}
	if y.IsZero() {
		y = z.Cross(x)
	}
	orthonormal := NewLookAtMatrix(Vector3{}, z, y)
	return quaternionFromAxes(orthonormal.row(0), orthonormal.row(1), z)
}
