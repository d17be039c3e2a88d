package facet

import (
	"cmp"
	"log/slog"
	"math"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/space"
)

func (l *loader) loadScenes() {
	l.billboardMeshes = map[billboardVariant[Mesh]]*Mesh{}
	l.billboardMaterials = map[billboardVariant[Material]]*Material{}
	if l.extras.Settings.FromAddOn {
		l.library.objects = objectIndex{}
	}
	for _, source := range l.Scenes {
		root := NewNode("Root")
		root.library = l.library
		root.source = gltf.None
		l.buildTrees(root, source.Nodes, l.library.objects)
		if l.err != nil {
			return
		}
		scene := newSceneWithRoot(source.Name, root)
		extras := l.extras.Scene(&source)
		scene.properties.addFrom(&extras.Item)
		if extras.HasWorld {
			scene.World = l.worlds[extras.World]
		}
		if scene.World != nil {
			scene.World.PBR = l.options.PBR
		}
		if l.extras.Settings.SectorsByAABB {
			scene.SectorDetection = SectorDetectionAABB
		}
		l.library.Scenes = append(l.library.Scenes, scene)
	}
	l.library.ExportedScene = l.library.Scenes[l.Scene]
}

// addNodes builds some of the file's nodes, with their descendants, under root, and returns those
// that instance collections. It uses an explicit stack, since the file decides how deep the tree goes.
func (l *loader) addNodes(root *Node, indices []int) (placeholders []placeholder) {
	type level struct {
		parent  *Node
		unbuilt []int
	}
	for stack := []level{{root, indices}}; len(stack) > 0 && l.err == nil; {
		top := &stack[len(stack)-1]
		if len(top.unbuilt) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		index := top.unbuilt[0]
		top.unbuilt = top.unbuilt[1:]

		source := &l.Nodes[index]
		extras := l.extras.Node(source)
		if !l.stepBuilding() || !extras.InScene() {
			continue
		}
		n := l.newNode(&extras)
		n.trs = trs{source.Translation, source.Rotation, source.Scale}
		n.library = l.library
		n.source = int32(index)
		n.hidesSubtree = source.Hidden
		n.transformChanged()
		if source.Extras != nil {
			n.applyExtras(&extras)
		}
		if extras.IsInstance() {
			placeholders = append(placeholders, placeholder{n, extras})
		}
		top.parent.attachLoaded(n, &extras)
		stack = append(stack, level{n, extras.Children()})
	}
	return placeholders
}

// newNode makes the kind that a node calls for. A glTF node can be a mesh, a camera and a light at
// once; then the first of those stands for it, and the others are its children.
func (l *loader) newNode(extras *blender.Node) (n *Node) {
	source := extras.Source
	if route := l.newRoute(extras); route != nil {
		return route
	}
	add := func(part *Node) {
		part.name = source.Name
		if n == nil {
			n = part
		} else {
			n.link(part, nil)
		}
	}
	if extras.HasMesh() {
		add(l.newModel(extras))
	}
	if source.Camera != gltf.None {
		add(&l.newCamera(&l.Cameras[source.Camera]).Node)
	}
	if source.Light != gltf.None {
		add(l.newLight(&l.Lights[source.Light]).base())
	}
	if n == nil && extras.HasLODs() {
		n = &NewRenderGroup(source.Name).Node
	} else if n == nil {
		n = NewNode(source.Name)
	}
	if !extras.HasMesh() {
		l.addCollider(n, nil, extras)
	}
	return n
}

// newModel makes a Model, or an Instances of one.
func (l *loader) newModel(extras *blender.Node) *Node {
	source := extras.Source
	model := NewModel(source.Name, l.meshOf(extras))
	model.Color = fromLinear(extras.Color())
	l.addCollider(&model.Node, model.mesh, extras)
	copy(model.morphWeights(), source.Weights)
	if source.Instances == nil {
		return &model.Node
	}
	instances := NewInstances("", model)
	instances.Reserve(len(source.Instances))
	for _, transform := range source.Instances {
		instances.Add(transform)
	}
	return &instances.Node
}

func (l *loader) newCamera(source *gltf.Camera) *Camera {
	aspect := cmp.Or(source.AspectRatio, 16.0/9)
	if source.Orthographic {
		aspect = source.XMag / source.YMag
	}
	width := cmp.Or(max(l.options.CameraWidth, 0), l.extras.Settings.Width, 640)
	height := cmp.Or(max(l.options.CameraHeight, 0), l.extras.Settings.Height, int(min(max(float32(width)/aspect+0.5, 1), MaxCameraSize)))

	c := NewCamera(width, height)
	c.orthographic = source.Orthographic
	c.near = source.Near
	c.far = farPlaneOf(source)
	if source.Orthographic {
		c.setXMag(source.XMag)
	} else {
		c.setYFov(source.YFov)
	}
	extras := l.extras.Camera(source)
	c.SectorRendering = extras.SectorRendering
	c.SectorRenderDepth = extras.SectorRenderDepth
	c.MaxLightCount = extras.MaxLightCount
	c.PerspectiveCorrectedTextureMapping = extras.PerspectiveCorrect
	return c
}

// farPlaneOf stands in for an infinite projection, since depth needs a far plane.
func farPlaneOf(source *gltf.Camera) float32 {
	if source.Far > math.MaxFloat32 {
		return min(max(1e6*source.Near, 1e5), math.MaxFloat32)
	}
	return source.Far
}

// setXMag and setYFov take a glTF camera's numbers, and hold them to what a projection can be.
func (c *Camera) setXMag(x float32) { c.orthoScale = min(2*max(x, -x, 1e-30), math.MaxFloat32) }
func (c *Camera) setYFov(radians float32) {
	c.fieldOfView = min(max(radians*(180/math.Pi), 1e-30), 179.99)
}

// bindSkins ties the skinned models of a tree that has just been built to its bones.
func (l *loader) bindSkins(root *Node) {
	if len(l.Skins) == 0 {
		return
	}
	built := map[int]*Node{}
	for n := range root.subtree {
		if n != root && n.library != nil {
			built[int(n.source)] = n
		}
	}
	for index, n := range built {
		if model, ok := n.kind.(*Model); ok && l.Nodes[index].Skin != gltf.None {
			l.bindSkin(model, &l.Skins[l.Nodes[index].Skin], built)
		}
	}
}

func (l *loader) bindSkin(m *Model, source *gltf.Skin, built map[int]*Node) {
	if !m.rigged() {
		return
	}
	inverseBinds := make([]space.Affine, len(source.Joints))
	complete := true
	for i, index := range source.Joints {
		inverseBinds[i] = space.FromMatrix(source.InverseBinds[i])
		bone := built[index]
		m.deformer.skin = append(m.deformer.skin, joint{inverseBind: &inverseBinds[i]})
		if bone != nil {
			bone.bone = true
			m.setBone(int32(i), bone)
		}
		complete = complete && bone != nil
	}
	if !complete {
		warn("some of a model's bones are not in its scene, so their vertices stay at rest", l.file, slog.String("node", m.name))
	}
}

func (l *loader) loadWorlds() {
	l.worlds = map[string]*World{}
	for source := range l.extras.Worlds {
		if !l.spend("world", source.Name, 1, 0) {
			return
		}
		l.worlds[source.Name] = newAddOnWorld(&source)
		l.worlds[source.Name].PBR = l.options.PBR
		l.library.Worlds = append(l.library.Worlds, l.worlds[source.Name])
	}
}

func newAddOnWorld(source *blender.World) *World {
	w := NewWorld(source.Name)
	w.AmbientLight.color = fromLinear(source.AmbientColor)
	w.AmbientLight.energy = source.AmbientEnergy
	w.ClearColor = Color{0.08, 0.09, 0.1, 1}
	if source.HasClearColor {
		w.ClearColor = fromLinear(source.ClearColor)
	}
	w.FogOn = source.FogOn
	w.FogMode = [...]FogMode{
		blender.FogAdd: FogAdd, blender.FogSubtract: FogSub, blender.FogOverwrite: FogOverwrite, blender.FogTransparent: FogTransparent,
	}[source.FogMode]
	w.FogCurve = [...]FogCurve{blender.FogLinear: FogCurveLinear, blender.FogOutCirc: FogCurveOutCirc, blender.FogInCirc: FogCurveInCirc}[source.FogCurve]
	w.FogColor = fromLinear(source.FogColor)
	w.FogRange = source.FogRange
	w.DitheredFogSize = source.DitherSize
	return w
}

// loadViewports makes a camera of each of Blender's 3D views.
func (l *loader) loadViewports() {
	for view := range l.extras.Viewports {
		if !l.spend("scene", l.Scenes[0].Name, 1, 0) {
			return
		}
		c := l.newCamera(&view.Projection)
		c.SetPerspective(view.Perspective)
		c.SetLocalPositionVec(view.Position)
		c.SetLocalRotation(view.Rotation)
		l.library.View3DCameras = append(l.library.View3DCameras, c)
	}
}
