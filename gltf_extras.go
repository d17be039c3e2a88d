package facet

import (
	"log/slog"
	"math"
	"strings"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
)

// An addOn is what Tetra3D's Blender add-on says of a whole file, in the extras of its first scene.
type addOn struct {
	exported      bool // The add-on wrote the file.
	data          blender.Fields
	width, height int // Of cameras, or zero.
	renames       bool
	sectors       SectorDetection
}

// fields returns the extras of an item, of which a plain load sees none.
func (l *loader) fields(kind, name string, extras gltf.Extras) blender.Fields {
	if l.options.Plain || extras == nil {
		return blender.Fields{}
	}
	return blender.Fields{Values: extras, Report: func(key, want string) {
		l.warnOnce("a property has the wrong type or value, so it is ignored", kind, name, slog.String("property", key), slog.String("want", want))
	}}
}

// warnOnce warns of an item, however many scenes and instances have a copy of it.
func (l *loader) warnOnce(message, kind, name string, detail ...slog.Attr) {
	key := [...]string{message, kind, name, slog.GroupValue(detail...).String()}
	if !l.warned[key] {
		l.warned[key] = true
		warn(message, append([]slog.Attr{l.file, slog.String(kind, name)}, detail...)...)
	}
}

// addProperties makes properties of an item's extras and game properties, and returns its fields. The
// values are copies, since scenes can share a node.
func (l *loader) addProperties(p *Properties, kind, name string, extras gltf.Extras) blender.Fields {
	for key, value := range extras {
		if l.options.Plain || !blender.IsAddOnKey(key) {
			p.Add(key).Set(cloneValue(value))
		}
		if !l.options.Plain && isStray(kind, key) {
			l.warnOnce("a facet_ property is misspelt, or belongs on an object, so it is ignored", kind, name, slog.String("property", key))
		}
	}
	f := l.fields(kind, name, extras)
	for _, entry := range f.Objects("t3dGameProperties__") {
		key, value := entry.GameProperty()
		if c, ok := value.(blender.LinearColor); ok {
			value = fromLinear(c)
		}
		p.Add(key).Set(value)
	}
	return f
}

// isStray reports whether a custom property looks like one of Facet's, but means nothing on that kind of item.
func isStray(kind, key string) bool {
	switch key {
	case "facet_billboard":
		return kind != "node" && kind != "material"
	case "facet_bounds", "facet_hidden", "facet_path", "facet_grid", "facet_lod", "facet_shadows":
		return kind != "node"
	}
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(key)), "facet_")
}

func fromLinear(c [4]float32) Color { return NewColorFromLinear(c[0], c[1], c[2], c[3]) }

func colorField(f blender.Fields, key string) Color {
	if !f.Has(key) {
		return white()
	}
	return fromLinear(f.Color(key, [4]float32{1, 1, 1, 1}))
}

// loadAddOn reads the export settings. The newest add-on keeps them in an object of their own, and
// leaves stale copies beside it.
func (l *loader) loadAddOn() {
	f := l.fields("scene", l.Scenes[0].Name, l.Scenes[0].Extras)
	a := &l.addOn
	settings := f
	width := 640
	height := 360
	if blender.IsNewest(f.Values) {
		settings = f.Object("t3dGlobals__")
		width = 1920
		height = 1080
	}
	a.data = f
	a.exported = f.Has("t3dCollections__") || blender.IsNewest(f.Values)
	if a.exported {
		a.width = settings.Int("t3dRenderResolutionW__", width, 1, MaxCameraSize)
		a.height = settings.Int("t3dRenderResolutionH__", height, 1, MaxCameraSize)
	}
	a.renames = settings.Bool("t3dRenameInstancedObjects__", false)
	a.sectors = blender.Enum(settings, "t3dSectorDetection__", SectorDetectionVertices, SectorDetectionVertices, SectorDetectionAABB)
	switch settings.Word("t3dSectorDetectionType__", "VERTICES", "AABB") {
	case "VERTICES":
		a.sectors = SectorDetectionVertices
	case "AABB":
		a.sectors = SectorDetectionAABB
	}
}

func (l *loader) applyMaterialFields(m *Material, f blender.Fields) {
	if l.addOn.exported || f.Has("t3dMaterialColor__") {
		m.Color = colorField(f, "t3dMaterialColor__")
	}
	if l.addOn.exported {
		m.TextureFilterMode = FilterNearest
		m.AlphaCutoff = max(m.AlphaCutoff, 1.0/255) // At a cutoff of 0, Blender still drops what is wholly clear.
	}
	m.TextureFilterMode = blender.Enum(f, "t3dTextureFilterMode__", m.TextureFilterMode, FilterNearest, FilterLinear)
	m.Shadeless = f.Bool("t3dMaterialShadeless__", m.Shadeless)
	m.Fogless = f.Bool("t3dMaterialFogless__", false)
	m.Visible = f.Bool("t3dVisible__", true)
	m.TransparencyMode = blender.Enum(f, "t3dTransparencyMode__", m.TransparencyMode,
		TransparencyModeAuto, TransparencyModeOpaque, TransparencyModeAlphaClip, TransparencyModeTransparent)
	for _, key := range [...]string{"t3dCompositeMode__", "t3dBlendMode__"} { // The older name, then the newer.
		m.CompositeMode = blender.Enum(f, key, m.CompositeMode, CompositeModeNormal, CompositeModeAdditive, CompositeModeMultiply, CompositeModeClear)
	}
	m.LightingMode = blender.Enum(f, "t3dMaterialLightingMode__", LightingModeDefault, LightingModeDefault, LightingModeFixedNormals, LightingModeDoubleSided)
	m.BillboardMode = billboardField(f, addOnBillboard(f))
	if f.Int("t3dCustomDepthFunction__", 0, 0, 2) == 1 {
		m.DepthOffset = -f.Number("t3dCustomDepthFunctionValue__", 0)
	} else if f.Bool("t3dCustomDepthOn__", false) {
		m.DepthOffset = -f.Number("t3dCustomDepthValue__", 0)
	}
}

// addOnBillboard returns the mode that is nearest to the newest add-on's switches, or else an older one's mode.
func addOnBillboard(f blender.Fields) BillboardMode {
	switch {
	case !f.Has("t3dBillboardEnabled__"):
		return blender.Enum(f, "t3dBillboardMode__", BillboardModeNone, BillboardModeNone, BillboardModeFixedVertical, BillboardModeHorizontal, BillboardModeAll)
	case !f.Bool("t3dBillboardEnabled__", false):
		return BillboardModeNone
	case f.Bool("t3dBillboardLockX__", false) || f.Bool("t3dBillboardLockY__", false) || f.Bool("t3dBillboardLockZ__", false):
		return BillboardModeHorizontal
	}
	return blender.Enum(f, "t3dBillboardUpDirection__", BillboardModeAll, BillboardModeAll, BillboardModeFixedVertical)
}

func billboardField(f blender.Fields, fallback BillboardMode) BillboardMode {
	switch f.Word("facet_billboard", "true", "false", "full", "upright", "screen") {
	case "true", "full":
		return BillboardModeAll
	case "upright":
		return BillboardModeHorizontal
	case "screen":
		return BillboardModeFixedVertical
	}
	return fallback
}

func (l *loader) applyMeshFields(m *Mesh, f blender.Fields) {
	m.VertexColorNames = f.Texts("t3dVertexColorNames__")
	if !blender.IsNewest(l.addOn.data.Values) { // The newest add-on puts the active channel first, and may leave a stale number.
		m.colorChannel = f.Int("t3dActiveVertexColorIndex__", 0, -1, math.MaxInt32)
	}
	m.Unique = f.Bool("t3dUniqueMesh__", false)
}

func applyAnimationFields(a *Animation, f blender.Fields) {
	for _, marker := range f.Objects("t3dMarkers__") {
		a.Markers = append(a.Markers, Marker{Name: marker.Text("name"), Time: marker.Number("time", 0)})
	}
	a.RelativeMotion = f.Bool("t3dRelativeMotion__", false)
	a.FinishMode = blender.Enum(f, "t3dLoopMode__", FinishModeAuto, FinishModeLoop, FinishModePingPong, FinishModeStop)
}

func applyCameraFields(c *Camera, f blender.Fields) {
	c.SectorRendering = f.Bool("t3dSectorRendering__", c.SectorRendering)
	c.SectorRenderDepth = f.Int("t3dSectorRenderDepth__", 1, 0, math.MaxInt32)
	c.MaxLightCount = f.Int("t3dMaxLightCount__", c.MaxLightCount, 0, math.MaxInt32)
	c.PerspectiveCorrectedTextureMapping = f.Bool("t3dPerspectiveCorrectedTextureMapping__", true)
}

// newAddOnLight makes a light with the energy that it has in Tetra3D, for which a spot stands for an
// ambient light.
func newAddOnLight(source *gltf.Light) ILight {
	const perEnergy = 80 // The intensity of a lamp whose energy is 1.
	c := NewColorFromLinear(source.Color[0], source.Color[1], source.Color[2], 1)
	switch source.Kind {
	case gltf.Directional:
		return NewDirectionalLight("", c.R, c.G, c.B, source.Intensity)
	case gltf.Spot:
		return NewAmbientLight("", c.R, c.G, c.B, source.Intensity/perEnergy)
	}
	point := NewPointLight("", c.R, c.G, c.B, source.Intensity/perEnergy)
	// An energy of 1 is Blender's lamp of 1,000 watts, which must still light a room when light falls
	// off with the square of the distance.
	point.unit = perEnergy / math.Pi
	point.maxRange = source.Range
	return point
}
