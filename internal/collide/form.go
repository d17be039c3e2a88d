package collide

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/convex"
	"github.com/facet3d/facet/internal/space"
)

// A Form is a collider's shape in its own space: a mesh, a hull that Size scales, or else a capsule along Y. The zero value is none.
type Form struct {
	Mesh           *Mesh
	Hull           *convex.Hull
	Size           geom.Vector3
	Height, Radius float32 // A height of 0 makes a sphere.
}

// BoxForm returns a box of some full sizes. A flat one gets a slight thickness, so that its faces keep their normals.
func BoxForm(size geom.Vector3) Form {
	least := 1e-6 * max(size.X, size.Y, size.Z)
	return Form{Hull: convex.Cube(), Size: size.Max(geom.NewVector3(least, least, least))}
}

// At returns the form under a transform. A sphere's radius takes the largest scale, and a capsule's the larger of X and Z.
func (f *Form) At(world space.Affine) Collider {
	switch {
	case f.Mesh != nil:
		return Collider{Mesh: f.Mesh, World: world}
	case f.Hull != nil:
		world = f.Stretch(world)
		return Collider{Convex: Polytope(f.Hull, &world)}
	case f.Height == 0:
		centre := Widen(world.Origin)
		scale := max(world.X.Magnitude(), world.Y.Magnitude(), world.Z.Magnitude())
		return Collider{Convex: Capsule(centre, centre, float64(f.Radius)*float64(scale))}
	}
	radius := f.Radius * max(world.X.Magnitude(), world.Z.Magnitude())
	return CapsuleCollider(world.Origin, world.Y.Unit(), f.Height*world.Y.Magnitude(), radius)
}

// Stretch returns the transform of the form's hull, given its own.
func (f *Form) Stretch(a space.Affine) space.Affine {
	return space.Affine{X: a.X.Scale(f.Size.X), Y: a.Y.Scale(f.Size.Y), Z: a.Z.Scale(f.Size.Z), Origin: a.Origin}
}

// A FormHolder is embedded in a collider's node. That exports nothing, and lets the physics share its hull or its mesh.
type FormHolder struct{ form Form }

func (h *FormHolder) heldForm() *Form { return &h.form }

// HasForm is whatever embeds a FormHolder.
type HasForm interface{ heldForm() *Form }

// FormOf returns the form that is held, to read or to set.
func FormOf(holder HasForm) *Form { return holder.heldForm() }
