package facet

import "github.com/facet3d/facet/geom"

// A Vector2 is a point or direction in a plane. Package [geom] documents its methods.
type Vector2 = geom.Vector2

// A Vector3 is a point or direction in space. Package [geom] documents its methods.
type Vector3 = geom.Vector3

// A Quaternion of length 1 is a rotation. Package [geom] documents its methods.
type Quaternion = geom.Quaternion

// A Matrix4 is an affine transform of row vectors. Package [geom] documents its methods.
type Matrix4 = geom.Matrix4

// A Box is the space between two corners, along the axes. Package [geom] documents its methods.
type Box = geom.Box

// NewVector3 returns the vector (x, y, z).
func NewVector3(x, y, z float32) Vector3 { return geom.NewVector3(x, y, z) }

// NewMatrix4 returns the identity.
func NewMatrix4() Matrix4 { return geom.NewMatrix4() }

// NewMatrix4Translate returns a move by (x, y, z).
func NewMatrix4Translate(x, y, z float32) Matrix4 { return geom.NewMatrix4Translate(x, y, z) }

// NewMatrix4Scale returns a scaling along each axis.
func NewMatrix4Scale(x, y, z float32) Matrix4 { return geom.NewMatrix4Scale(x, y, z) }

// NewMatrix4Rotate returns a rotation by angle radians about the axis (x, y, z).
func NewMatrix4Rotate(x, y, z, angle float32) Matrix4 { return geom.NewMatrix4Rotate(x, y, z, angle) }

// NewLookAtMatrix returns the rotation that points +Z from one point to another. To aim a node,
// [Node.LookAt] is simpler.
func NewLookAtMatrix(from, to, up Vector3) Matrix4 { return geom.NewLookAtMatrix(from, to, up) }

// NewQuaternionFromAxisAngle returns a rotation by angle radians about axis.
func NewQuaternionFromAxisAngle(axis Vector3, angle float32) Quaternion {
	return geom.NewQuaternionFromAxisAngle(axis, angle)
}
