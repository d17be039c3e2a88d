//go:build !headless

package main

import (
	"fmt"

	"github.com/facet3d/facet"
)

// A pick is the nearest hit of a ray. The zero value is nothing.
type pick struct {
	node     facet.INode // In the scene's tree: the model, or the Instances node that shows it.
	instance int         // Which of that node's instances.
	model    *facet.Model
	material *facet.Material // Or nil.
	triangle int
	position facet.Vector3
}

// A picker casts a ray against models, which have no colliders of their own. Their triangles count
// in the bind pose.
type picker struct {
	from, to facet.Vector3 // It is cut short at each hit.
	collider *facet.BoundingTriangles
	pick     pick
}

// pickAt returns what shows at a pixel.
func pickAt(camera *facet.Camera, scene *facet.Scene, x, y int) pick {
	p := picker{collider: facet.NewBoundingTriangles("", nil)}
	p.from, p.to = camera.PixelRay(float32(x)+0.5, float32(y)+0.5)
	p.search(scene.Root, facet.NewMatrix4())
	return p.pick
}

func shows(n facet.INode) bool {
	visible := n.Visible()
	for ; visible && n != nil; n = n.Parent() {
		visible = n.SubtreeVisible()
	}
	return visible
}

// search tries a subtree, whose transforms are followed by outer, and reports whether it found a nearer hit.
func (p *picker) search(root facet.INode, outer facet.Matrix4) (found bool) {
	for _, n := range append(root.SearchTree().INodes(), root) {
		if !shows(n) {
			continue
		}
		world := n.Transform().Mult(outer)
		switch n := n.(type) {
		case *facet.Model:
			found = p.castAgainst(n, world) || found
		case *facet.Instances:
			for i := range n.Len() {
				if n.InstanceVisible(i) && p.search(n.Template(), n.InstanceTransform(i).Mult(world)) {
					p.pick.node = n
					p.pick.instance = i
					found = true
				}
			}
		}
	}
	return found
}

// castAgainst takes the ray into a model's space, and passes through the faces that are not drawn.
func (p *picker) castAgainst(model *facet.Model, world facet.Matrix4) bool {
	if world.Determinant() == 0 {
		return false
	}
	p.collider.SetMesh(model.Mesh())
	inverse := world.Inverted()
	from := inverse.MultVec(p.from)
	to := inverse.MultVec(p.to)
	const maxLayers = 256
	for range maxLayers {
		hits := facet.RayTest(from, to, p.collider)
		if len(hits) == 0 {
			break
		}
		hit := hits[0]
		if isDrawn(hit) {
			p.to = world.MultVec(hit.Position)
			p.pick = pick{node: model, model: model, material: hit.Material, triangle: hit.Triangle, position: p.to}
			return true
		}
		from = hit.Position.Add(to.Sub(from).Unit().Scale(1e-5 * (hit.Position.Magnitude() + hit.Distance())))
	}
	return false
}

// isDrawn reports whether a face is visible and survives back-face culling.
func isDrawn(hit facet.RayHit) bool {
	if hit.Material == nil {
		return !hit.BackFace
	}
	return hit.Material.Visible && (!hit.BackFace || !hit.Material.BackfaceCulling)
}

// String quotes the names in ASCII, which is all that the window's font has.
func (p pick) String() string {
	text := fmt.Sprintf("Clicked %+q", p.node.Path())
	if p.node != facet.INode(p.model) {
		text += fmt.Sprintf(", instance %d", p.instance)
	}
	text += fmt.Sprintf("\nMesh %+q, triangle %d", p.model.Mesh().Name, p.triangle)
	if p.material != nil {
		text += fmt.Sprintf(", material %+q", p.material.Name)
	}
	return text + fmt.Sprintf("\nAt %.4g, %.4g, %.4g", p.position.X, p.position.Y, p.position.Z)
}
