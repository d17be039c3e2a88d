package physics

import (
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/contact"
	"github.com/facet3d/facet/internal/convex"
	"github.com/facet3d/facet/internal/rigid"
	"github.com/facet3d/facet/internal/space"
)

// A part is a collider in the simulation: a shape of a body, or of a static body that it has to itself.
type part struct {
	collider facet.IBoundingObject
	recipe   recipe
	shape    *rigid.Shape // Nil if it has no size.
	still    *rigid.Body  // Nil until it needs one.
}

// A recipe is all that a part's shape is made from.
type recipe struct {
	body    *Body // Or nil.
	form    collide.Form
	toBody  space.Affine
	surface rigid.Surface
}

// resembles allows for rounding in the transform.
func (r *recipe) resembles(other *recipe) bool {
	a, b := &r.toBody, &other.toBody
	near := func(u, v facet.Vector3) bool { return u.DistanceSquared(v) <= 1e-10*u.MagnitudeSquared() }
	return r.body == other.body && r.form == other.form && r.surface == other.surface &&
		near(a.X, b.X) && near(a.Y, b.Y) && near(a.Z, b.Z) && near(a.Origin, b.Origin)
}

// followCollider brings a collider's part up to date, or the parts of an Instances node.
func (w *World) followCollider(n facet.INode) {
	collider, ok := n.(facet.IBoundingObject)
	if !ok {
		w.copies.follow(w)
		return
	}
	p := w.parts[keyOf(n)]
	if n.Scene() != w.scene || collider.IsTrigger() {
		if p != nil {
			w.dropShape(p)
			delete(w.parts, keyOf(n))
		}
		return
	}
	if p == nil {
		p = new(part)
		w.parts[keyOf(n)] = p
	}
	p.collider = collider
	if b := w.bodyAt(n); b != nil {
		b.touch()
		w.remake(p, recipe{b, *collide.FormOf(collider), transformWithin(n, b.filedUnder), w.surfaceOf(collider, n)})
	} else {
		w.placeStill(p, n.Transform(), n)
	}
}

// transformWithin returns the transform from a node's space to that of an ancestor, less the ancestor's scale. It goes by local
// transforms, so it does not change as they move.
func transformWithin(n, ancestor facet.INode) space.Affine {
	all := space.Identity()
	for ; keyOf(n) != keyOf(ancestor); n = n.Parent() {
		local, scale := space.FromMatrix(n.LocalRotation()), n.LocalScale()
		local = space.Affine{X: local.X.Scale(scale.X), Y: local.Y.Scale(scale.Y), Z: local.Z.Scale(scale.Z), Origin: n.LocalPosition()}
		all.Concat(&all, &local)
	}
	scale := ancestor.WorldScale()
	return space.Affine{X: all.X.Mult(scale), Y: all.Y.Mult(scale), Z: all.Z.Mult(scale), Origin: all.Origin.Mult(scale)}
}

// placeStill makes a part static, at a transform and with the surface of some node.
func (w *World) placeStill(p *part, transform facet.Matrix4, surfaced facet.INode) {
	r := recipe{form: *collide.FormOf(p.collider), toBody: space.FromMatrix(transform), surface: w.surfaceOf(p.collider, surfaced)}
	pose := rigid.Pose{Position: r.toBody.Origin, Rotation: transform.ToQuaternion()}
	if r.toBody.Origin = (facet.Vector3{}); p.collider.Type() == facet.NodeTypeBoundingAABB {
		half := r.form.Size.Scale(0.5)
		r.form = collide.BoxForm(r.toBody.Box(&facet.Box{Min: half.Invert(), Max: half}).Size())
		r.toBody, pose.Rotation = space.Identity(), facet.Quaternion{W: 1}
	}
	if !(pose.Position.Magnitude() < farthest) {
		r.form, pose.Position = collide.Form{}, facet.Vector3{}
	}
	back := space.FromMatrix(pose.Rotation.Inverted().ToMatrix4())
	r.toBody.Concat(&r.toBody, &back)
	if p.still == nil {
		p.still = new(rigid.Body)
	}
	if p.still.Pose(1) != pose {
		w.sim.Place(p.still, pose)
	}
	w.remake(p, r)
}

// remake gives a part the shape of a recipe, unless it has that.
func (w *World) remake(p *part, r recipe) {
	if p.shape != nil && r.resembles(&p.recipe) {
		return
	}
	w.dropShape(p)
	if p.recipe, p.shape = r, r.make(); p.shape == nil {
		return
	}
	if p.shape.Owner, p.shape.Surface = p, r.surface; r.body != nil {
		w.sim.AddShape(&r.body.sim, p.shape)
		r.body.reshape()
	} else {
		w.sim.AddShape(p.still, p.shape)
		w.sim.Refresh(p.still)
	}
}

func (w *World) dropShape(p *part) {
	if p.shape == nil {
		return
	}
	w.sim.RemoveShape(p.shape)
	if p.shape = nil; p.recipe.body != nil {
		p.recipe.body.reshape()
	}
}

// make returns the shape, or nil if that would touch nothing.
func (r *recipe) make() *rigid.Shape {
	c := r.form.At(r.toBody)
	if box := c.Bounds(); box.IsEmpty() || !(box.Min.Abs().Max(box.Max.Abs()).Magnitude() < farthest) {
		return nil
	}
	hull, toBody := r.form.Hull, r.form.Stretch(r.toBody)
	switch a, b, radius, round := c.Convex.Capsule(); {
	case c.Mesh != nil && r.body != nil && r.body.sim.Kind == rigid.Dynamic:
		hull, toBody = c.Mesh.Hull(), r.toBody
	case c.Mesh != nil:
		if _, invertible := r.toBody.Inverse(); !invertible {
			return nil
		}
		return &rigid.Shape{Mesh: c.Mesh, MeshToBody: r.toBody}
	case round:
		return &rigid.Shape{Convex: contact.NewConvex(convex.Segment(a.Narrow(), b.Narrow()), float32(radius))}
	}
	if hull != nil {
		hull = hull.Transformed(&toBody)
	}
	if hull == nil {
		return nil
	}
	return &rigid.Shape{Convex: contact.NewConvex(hull, 0)}
}
