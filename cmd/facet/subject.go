package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/facet3d/facet"
)

// A subject is a loaded file, posed and shaded as the flags ask.
type subject struct {
	*options
	library *facet.Library
	scene   *facet.Scene
	clip    *facet.Animation // Or nil for the rest pose.
}

func open(o *options) (*subject, error) {
	library, err := facet.LoadGLTFFile(o.file, o.loadOptions())
	if err != nil {
		return nil, err
	}
	s := &subject{options: o, library: library, scene: library.ExportedScene}
	s.clip, err = findAnimation(library, o.animation)
	if err != nil {
		return nil, err
	}
	if o.variant != "" && !slices.Contains(library.Variants, o.variant) {
		return nil, fmt.Errorf("no variant %q: the file has %q", o.variant, library.Variants)
	}
	s.scene.Root.SetMaterialVariant(o.variant)
	for model := range models(s.scene.Root) {
		model.Shadeless = model.Shadeless || o.unlit
	}
	for _, material := range library.Materials {
		material.TextureFilterMode = cmp.Or(o.filter, material.TextureFilterMode)
		if o.unlit {
			material.LightMap = nil
		}
	}
	if err := s.light(); err != nil {
		return nil, err
	}
	s.applyFileDefaults()
	s.pose(o.time)
	if o.bounce {
		return s, s.bakeProbes()
	}
	return s, nil
}

// applyFileDefaults takes the background and the size from the file, where it has them and the flags do not.
func (s *subject) applyFileDefaults() {
	color := s.scene.World.ClearColor
	if color.A > 0 && !s.backgroundGiven {
		s.background = color
	}
	fromAddOn := len(s.library.Worlds)+len(s.library.View3DCameras) > 0 // glTF itself gives a camera no size.
	camera := s.fileCamera()
	if camera != nil && fromAddOn && !s.sizeGiven {
		s.width, s.height = camera.Size()
	}
}

// models returns the models at and below a node, templates included, with how many instances each has.
func models(root facet.INode) map[*facet.Model]int {
	found := map[*facet.Model]int{}
	for _, n := range append(root.SearchTree().INodes(), root) {
		switch n := n.(type) {
		case *facet.Model:
			found[n] = 1
		case *facet.Instances:
			for model, instances := range models(n.Template()) {
				found[model] = instances * n.Len()
			}
		}
	}
	return found
}

// findAnimation takes a name or, failing that, an index.
func findAnimation(library *facet.Library, choice string) (*facet.Animation, error) {
	if choice == "" {
		return nil, nil
	}
	if a := library.FindAnimation(choice); a != nil {
		return a, nil
	}
	if i, err := strconv.Atoi(choice); err == nil && 0 <= i && i < len(library.Animations) {
		return library.Animations[i], nil
	}
	var names []string
	for _, a := range library.Animations {
		names = append(names, a.Name)
	}
	return nil, fmt.Errorf("no animation %q: the file has %q", choice, names)
}

// pose shows the chosen animation at a time.
func (s *subject) pose(seconds float32) {
	if s.clip != nil {
		player := s.scene.Root.AnimationPlayer()
		player.PlayAnim(s.clip)
		player.SetPlayhead(seconds)
	}
}

// bounds returns the tight AABB of the scene as it is posed.
func (s *subject) bounds() facet.Box { return s.scene.Root.SearchTree().TightBounds() }

// extent returns a box to frame: bounds, with the lines and points.
func (s *subject) extent() facet.Box {
	box := s.bounds()
	for _, model := range s.scene.Root.SearchTree().Models() {
		mesh := model.Mesh()
		transform := model.Transform()
		for _, part := range mesh.MeshParts {
			for i := 0; part.Topology != facet.TopologyTriangles && i < len(part.Indices); i++ {
				box = box.Include(transform.MultVec(mesh.VertexPositions[part.Indices[i]]))
			}
		}
	}
	return framable(box)
}

// draw renders one frame.
func (s *subject) draw(camera *facet.Camera) {
	camera.SetAntialiasing(s.antialias)
	camera.ClearWithColor(s.background)
	camera.RenderScene(s.scene)
}
