//go:build !headless

package kage

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

var (
	//go:embed shaders/common.kage
	commonSource string
	//go:embed shaders/surface.kage
	surfaceSource string
	//go:embed shaders/carry.kage
	carrySource string
)

// A stage is one of the three passes over a frame's triangles.
type stage uint8

const (
	coarseStage stage = iota
	fineStage
	colorStage
)

// A variant is one shader. Kage has no preprocessor, so the choices go in as constants, and the
// driver's compiler drops the branches that they rule out.
type variant struct {
	carry         bool // carry.kage instead of surface.kage.
	stage         stage
	pass          pipeline.Pass
	perspective   bool
	textured      bool
	premultiplied bool
	textureAlpha  bool
	sampler       pipeline.Sampler
}

func (v variant) source() []byte {
	var text strings.Builder
	text.WriteString("//kage:unit pixels\npackage main\n")
	number := func(name string, value int) { fmt.Fprintf(&text, "const %s = %d\n", name, value) }
	flag := func(name string, value bool) { fmt.Fprintf(&text, "const %s = %t\n", name, value) }

	number("CoarseLevels", coarseLevels)
	number("FineLevels", fineLevels)
	number("FineMargin", fineMargin)
	number("Subpixels", pipeline.Subpixels)
	number("CoarseStage", int(coarseStage))
	number("FineStage", int(fineStage))
	number("ColorStage", int(colorStage))
	number("Cutout", int(pipeline.Cutout))
	number("Blended", int(pipeline.Blended))
	number("Repeat", int(pipeline.Repeat))
	number("Mirror", int(pipeline.Mirror))

	number("Stage", int(v.stage))
	number("Pass", int(v.pass))
	number("WrapU", int(v.sampler.WrapU))
	number("WrapV", int(v.sampler.WrapV))
	flag("Linear", v.sampler.Linear)
	flag("Perspective", v.perspective)
	flag("Textured", v.textured)
	flag("Premultiplied", v.premultiplied)
	flag("TextureAlpha", v.textureAlpha)

	text.WriteString(commonSource)
	if v.carry {
		text.WriteString(carrySource)
	} else {
		text.WriteString(surfaceSource)
	}
	return []byte(text.String())
}

// compiled memoizes variant.shader. It is shared so that a new camera, such as the one in a cloned
// scene, does not stall on the driver's compiler. Nothing in it ever changes or refers to a user's data.
var compiled struct {
	sync.Mutex
	shaders map[variant]*ebiten.Shader
}

func (v variant) shader() *ebiten.Shader {
	compiled.Lock()
	defer compiled.Unlock()
	if shader := compiled.shaders[v]; shader != nil {
		return shader
	}
	shader, err := ebiten.NewShader(v.source())
	if err != nil {
		panic(fmt.Sprintf("facet: built-in shader %+v: %v", v, err))
	}
	if compiled.shaders == nil {
		compiled.shaders = map[variant]*ebiten.Shader{}
	}
	compiled.shaders[v] = shader
	return shader
}

// uniforms are the shaders' variables. The maps hold slices of the arrays, so that setting a value
// allocates nothing, and every value is a float32, the one type that Ebitengine never misreads.
type uniforms struct {
	scale    [2]float32
	cutoff   [1]float32
	from, to [3]float32

	surface, carry map[string]any
}

func newUniforms() *uniforms {
	u := &uniforms{}
	u.surface = map[string]any{"Scale": u.scale[:], "Cutoff": u.cutoff[:]}
	u.carry = map[string]any{"From": u.from[:], "To": u.to[:]}
	return u
}
