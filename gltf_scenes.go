package facet

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
)

func (l *loader) loadScenes() {
	l.billboardMeshes = map[billboarded[Mesh]]*Mesh{}
	l.billboardMaterials = map[billboarded[Material]]*Material{}
	if l.addOn.exported {
		l.library.objects = map[string][]*Node{}
	} else {
		l.options.LightScale = cmp.Or(l.options.LightScale, defaultLightScale(l.Lights))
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
		l.applySceneFields(scene, l.addProperties(scene.Properties(), "scene", scene.Name, source.Extras))
		l.library.Scenes = append(l.library.Scenes, scene)
	}
	l.library.ExportedScene = l.library.Scenes[l.Scene]
}

// addNodes builds some of the file's nodes, with their descendants, under root, and returns those
// that stand for collections. It keeps a stack of its own, since the file decides how deep it goes.
func (l *loader) addNodes(root *Node, numbers []int) (placeholders []placeholder) {
	type family struct {
		parent  *Node
		unbuilt []int
	}
	for stack := []family{{root, numbers}}; len(stack) > 0 && l.err == nil; {
		top := &stack[len(stack)-1]
		if len(top.unbuilt) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		number := top.unbuilt[0]
		top.unbuilt = top.unbuilt[1:]

		source := &l.Nodes[number]
		f := l.fields("node", source.Name, source.Extras)
		if !f.Bool("t3dAddToSceneTree__", true) {
			continue
		}
		n := l.newNode(source, f)
		n.trs = trs{source.Translation, source.Rotation, source.Scale}
		n.library = l.library
		n.source = int32(number)
		n.transformChanged()
		if source.Extras != nil {
			applyNodeFields(n, l.addProperties(n.Properties(), "node", source.Name, source.Extras))
		}
		if f.Has("t3dInstanceCollection__") {
			placeholders = append(placeholders, placeholder{n, f})
		}
		l.attach(top.parent, n, f)
		stack = append(stack, family{n, l.childrenOf(source, f)})
	}
	return placeholders
}

// newNode makes the kind that a node calls for. A glTF node can be a mesh, a camera and a light at
// once; then the first of those stands for it, and the others are its children.
func (l *loader) newNode(source *gltf.Node, f blender.Fields) (n *Node) {
	if route := l.newRoute(source, f); route != nil {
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
	if l.hasMesh(source) {
		add(l.newModel(source, f))
	}
	if source.Camera != gltf.None {
		add(&l.newCamera(&l.Cameras[source.Camera]).Node)
	}
	if source.Light != gltf.None {
		add(l.newLight(&l.Lights[source.Light]).base())
	}
	if n == nil && l.hasLevels(source) {
		n = &NewRenderGroup(source.Name).Node
	} else if n == nil {
		n = NewNode(source.Name)
	}
	if !l.hasMesh(source) {
		l.addBounds(n, nil, f)
	}
	return n
}

// newModel makes a Model, or an Instances of one.
func (l *loader) newModel(source *gltf.Node, f blender.Fields) *Node {
	model := NewModel(source.Name, l.meshOf(source, f))
	model.Color = colorField(f, "t3dObjectColor__")
	l.addBounds(&model.Node, model.mesh, f)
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
	width := cmp.Or(max(l.options.CameraWidth, 0), l.addOn.width, 640)
	height := cmp.Or(max(l.options.CameraHeight, 0), l.addOn.height, int(min(max(float32(width)/aspect+0.5, 1), MaxCameraSize)))

	c := NewCamera(width, height)
	c.orthographic = source.Orthographic
	c.near = source.Near
	c.far = source.Far
	if source.Orthographic {
		c.orthoScale = min(2*source.XMag, math.MaxFloat32)
	} else {
		c.fieldOfView = min(source.YFov*(180/math.Pi), 179.99)
	}
	if c.far > math.MaxFloat32 { // The file's view has no end, but a depth scale needs one.
		c.far = min(max(1e6*c.near, 1e5), math.MaxFloat32)
	}
	applyCameraFields(c, l.fields("camera", source.Name, source.Extras))
	return c
}

func (l *loader) newLight(source *gltf.Light) ILight {
	if l.options.LightScale == 0 {
		return newAddOnLight(source)
	}
	c := NewColorFromLinear(source.Color[0], source.Color[1], source.Color[2], 1)
	energy := source.Intensity * l.options.LightScale
	if source.Kind == gltf.Directional {
		return NewDirectionalLight("", c.R, c.G, c.B, energy)
	}
	if source.Kind == gltf.Spot {
		spot := NewSpotLight("", c.R, c.G, c.B, energy)
		spot.maxRange = source.Range
		spot.InnerAngle = source.InnerCone
		spot.OuterAngle = source.OuterCone
		return spot
	}
	point := NewPointLight("", c.R, c.G, c.B, energy)
	point.maxRange = source.Range
	return point
}

// defaultLightScale is described at [GLTFLoadOptions.LightScale]. Blender writes 683 lumens to the
// watt, and its diffuse surfaces give back 1/π of the light that falls on them.
func defaultLightScale(lights []gltf.Light) float32 {
	for _, light := range lights {
		if light.Intensity >= 200 || light.Kind == gltf.Directional && light.Intensity >= 30 {
			return 1 / (683 * math.Pi)
		}
	}
	return 1 / math.Pi
}
