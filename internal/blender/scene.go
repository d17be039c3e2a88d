package blender

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
)

// A Scene is what a scene's extras say of it.
type Scene struct {
	Item
	World    string // The name of one of [Reader.Worlds], if HasWorld.
	HasWorld bool
}

// Scene decodes a scene's extras.
func (r *Reader) Scene(source *gltf.Scene) Scene {
	const key = "t3dCurrentWorld__"
	s := Scene{Item: r.item("scene", source.Name, source.Extras)}
	s.World = s.f.text(key)
	_, s.HasWorld = r.global.object("t3dWorlds__").values[s.World]
	if !s.HasWorld && s.World != "" {
		s.f.report(key, "the name of one of the file's worlds")
	}
	return s
}

// A FogMode says how fog combines with a surface's colour.
type FogMode uint8

// The fog modes.
const (
	FogAdd FogMode = iota
	FogSubtract
	FogOverwrite
	FogTransparent
)

// A FogCurve is the easing of fog's density over its range.
type FogCurve uint8

// The fog curves.
const (
	FogLinear FogCurve = iota
	FogOutCirc
	FogInCirc
)

// A World is the ambient light, background and fog of one of Blender's worlds.
type World struct {
	Name          string
	AmbientColor  LinearColor
	AmbientEnergy float32
	ClearColor    LinearColor
	HasClearColor bool

	FogOn      bool
	FogMode    FogMode
	FogCurve   FogCurve
	FogColor   LinearColor
	FogRange   [2]float32
	DitherSize float32
}

// Worlds yields the file's worlds, in the order of their names.
func (r *Reader) Worlds(yield func(World) bool) {
	worlds := r.global.object("t3dWorlds__")
	for _, name := range worlds.keys() {
		if !yield(worlds.object(name).world(name)) {
			return
		}
	}
}

func (f fields) world(name string) World {
	w := World{
		Name:          name,
		AmbientColor:  f.color("ambient color", white),
		AmbientEnergy: f.number("ambient energy", 0),
		ClearColor:    f.color("clear color", LinearColor{3: 1}),
		HasClearColor: f.has("clear color"),
		FogOn:         true,
		FogColor:      f.color("fog color", LinearColor{}),
		FogRange:      [2]float32{f.number("fog range start", 0), f.number("fog range end", 1)},
		DitherSize:    f.nonNegative("dithered transparency", 0),
	}
	w.AmbientColor[3] = 1
	switch f.word("fog mode", "OFF", "ADDITIVE", "SUBTRACT", "OVERWRITE", "TRANSPARENT") {
	case "OFF":
		w.FogOn = false
	case "SUBTRACT":
		w.FogMode = FogSubtract
	case "OVERWRITE":
		w.FogMode = FogOverwrite
	case "TRANSPARENT":
		w.FogMode = FogTransparent
	}
	switch f.word("fog curve", "LINEAR", "OUTCIRC", "INCIRC") {
	case "OUTCIRC":
		w.FogCurve = FogOutCirc
	case "INCIRC":
		w.FogCurve = FogInCirc
	}
	return w
}

// A Viewport is one of Blender's 3D views.
type Viewport struct {
	Projection  gltf.Camera // In perspective, even if the view is not.
	Perspective bool
	Position    geom.Vector3
	Rotation    geom.Matrix4
}

// Viewports yields the file's valid viewports.
func (r *Reader) Viewports(yield func(Viewport) bool) {
	for _, f := range r.global.objects("t3dView3DCameraData__") {
		near := f.number("clip_start", 0.1)
		far := f.number("clip_end", 100)
		degrees := f.number("fovY", 60)
		if !(0 < near && near < far && 0 < degrees && degrees < 180) {
			f.report("fovY, clip_start, clip_end", "an angle between 0 and 180, and distances in order above 0")
			continue
		}
		projection := gltf.Camera{YFov: degrees * (math.Pi / 180), Near: near, Far: far}
		if !yield(Viewport{projection, f.boolean("perspective", true), f.vector("location", geom.Vector3{}), f.viewRotation()}) {
			return
		}
	}
}

// A Camera is what a camera's extras say of it.
type Camera struct {
	SectorRendering    bool
	SectorRenderDepth  int
	MaxLightCount      int // Zero means no limit.
	PerspectiveCorrect bool
}

// Camera decodes a camera's extras.
func (r *Reader) Camera(source *gltf.Camera) Camera {
	f := r.item("camera", source.Name, source.Extras).f
	return Camera{
		SectorRendering:    f.boolean("t3dSectorRendering__", false),
		SectorRenderDepth:  f.integer("t3dSectorRenderDepth__", 1, 0, math.MaxInt32),
		MaxLightCount:      f.integer("t3dMaxLightCount__", 0, 0, math.MaxInt32),
		PerspectiveCorrect: f.boolean("t3dPerspectiveCorrectedTextureMapping__", true),
	}
}

// IntensityPerEnergy is the intensity that the add-on writes for a point or spot light whose energy is 1.
const IntensityPerEnergy = 80

// LightScale guesses the factor from a stock export's lux and candela to energy. Blender writes 683
// lumens to the watt, unless told to write no units, and a Lambertian surface's BRDF is its albedo over π.
//
// The guess is doubtful if the brightest light is near the threshold, as a lamp of 1 to 7 W is with units, or of 600 to 5,000 W without.
func LightScale(lights []gltf.Light) (scale float32, doubtful bool) {
	const leastLux, leastCandela = 30, 200
	var brightest float32 // In thresholds.
	for _, light := range lights {
		if light.Kind == gltf.Directional {
			brightest = max(brightest, light.Intensity/leastLux)
		} else {
			brightest = max(brightest, light.Intensity/leastCandela)
		}
	}
	doubtful = 0.25 <= brightest && brightest < 2
	if brightest >= 1 {
		return 1 / (683 * math.Pi), doubtful
	}
	return 1 / math.Pi, doubtful
}
