//go:build !headless

package kage

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

//go:embed shaders
var sources embed.FS

// A stage is one of the three passes over a frame's triangles.
type stage uint8

const (
	coarseStage stage = iota
	fineStage
	colorStage
)

// A purpose says which of the source files a shader is made of.
type purpose uint8

const (
	forSurface purpose = iota
	forCarry
	forDepth
	forTrail
	forErase
)

func (p purpose) files() []string {
	return [...][]string{
		forSurface: {"common", "texture", "shadow", "lights", "fog", "surface"},
		forCarry:   {"common", "carry"},
		forDepth:   {"common", "depth"},
		forTrail:   {"common", "trail"},
		forErase:   {"erase"},
	}[p]
}

// A variant is one shader. Kage has no preprocessor, so the choices go in as constants, and the
// driver's compiler drops the branches that they rule out.
type variant struct {
	purpose           purpose
	stage             stage
	pass              pipeline.Pass
	composite         pipeline.Composite
	effects           pipeline.Effects
	lighting          pipeline.Lighting
	fog               pipeline.FogMode
	fogCurve          pipeline.FogCurve
	perspective, flat bool

	textured, premultiplied, textureAlpha bool
	sampler, mapSampler                   pipeline.Sampler
	maps                                  [3]bool
	glowing, glossy                       bool
}

// source returns the shader's text. A user's own comes first, so that its lines keep their numbers.
func (v variant) source(own *pipeline.UserShader) []byte {
	var text strings.Builder
	text.WriteString("package main;")
	if own != nil {
		text.WriteString(own.Source)
	} else {
		text.WriteString("func CustomFragment_own(dstPos vec4, uv vec2, color vec4) vec4 { return color }")
	}
	text.WriteString("\n//kage:unit pixels\n")
	writeConstants(&text, fixedNumbers())
	writeConstants(&text, v.numbers())
	writeConstants(&text, v.flags(own != nil))
	writeConstants(&text, []constant[float64]{{"MinRoughness", pipeline.MinRoughness}, {"ShadowBorder", pipeline.ShadowBorder}})
	for _, name := range v.purpose.files() {
		file, _ := sources.ReadFile("shaders/" + name + ".kage") // They are embedded.
		text.Write(file)
	}
	return []byte(text.String())
}

type constant[T int | bool | float64] struct {
	name  string
	value T
}

func writeConstants[T int | bool | float64](text *strings.Builder, constants []constant[T]) {
	for _, c := range constants {
		fmt.Fprintf(text, "const %s = %v\n", c.name, c.value)
	}
}

func fixedNumbers() []constant[int] {
	return []constant[int]{
		{"CoarseLevels", coarseLevels}, {"FineLevels", fineLevels}, {"FineMargin", fineMargin},
		{"Subpixels", pipeline.GPUSubpixels()}, {"FarthestDepth", pipeline.FarthestDepth},
		{"CoarseStage", int(coarseStage)}, {"FineStage", int(fineStage)}, {"ColorStage", int(colorStage)},
		{"Cutout", int(pipeline.Cutout)}, {"Blended", int(pipeline.Blended)}, {"Add", int(pipeline.Add)},
		{"Repeat", int(pipeline.Repeat)}, {"Mirror", int(pipeline.Mirror)},
		{"Shadowed", int(pipeline.Shadowed)}, {"PerPixel", int(pipeline.PerPixel)},
		{"NoFog", int(pipeline.NoFog)}, {"FogMix", int(pipeline.FogMix)}, {"FogAdd", int(pipeline.FogAdd)}, {"FogSubtract", int(pipeline.FogSubtract)},
		{"FogOutCirc", int(pipeline.FogOutCirc)}, {"FogInCirc", int(pipeline.FogInCirc)},
	}
}

func (v variant) numbers() []constant[int] {
	// Ebitengine copies every uniform for every draw, so the long lists are there only where they are read.
	lights, shadows := 5, 5
	if v.lighting != pipeline.PerVertex {
		lights = lightRows
		shadows = shadowRows
	}
	return []constant[int]{
		{"Stage", int(v.stage)}, {"Pass", int(v.pass)}, {"Composite", int(v.composite)},
		{"Lighting", int(v.lighting)}, {"LightRows", lights}, {"ShadowRows", shadows},
		{"Fog", int(v.fog)}, {"FogCurve", int(v.fogCurve)},
		{"WrapU", int(v.sampler.WrapU)}, {"WrapV", int(v.sampler.WrapV)},
		{"MapWrapU", int(v.mapSampler.WrapU)}, {"MapWrapV", int(v.mapSampler.WrapV)},
	}
}

func (v variant) flags(custom bool) []constant[bool] {
	return []constant[bool]{
		{"Perspective", v.perspective}, {"Flat", v.flat}, {"Custom", custom},
		{"Textured", v.textured}, {"Premultiplied", v.premultiplied}, {"TextureAlpha", v.textureAlpha},
		{"Linear", v.sampler.Linear}, {"Mipmaps", v.sampler.Mipmaps}, {"MapLinear", v.mapSampler.Linear}, {"MapMipmaps", v.mapSampler.Mipmaps},
		{"EmissiveMap", v.maps[pipeline.EmissiveMap]}, {"NormalMap", v.maps[pipeline.NormalMap]}, {"RoughnessMap", v.maps[pipeline.RoughnessMap]},
		{"Glowing", v.glowing}, {"Glossy", v.glossy},
		{"Affine", v.effects&pipeline.Affine != 0}, {"Dithered", v.effects&pipeline.Dithered != 0},
		{"AlphaOnly", v.effects&pipeline.AlphaOnly != 0},
		{"Solid", v.effects&pipeline.AlphaTest != 0}, {"Flush", v.effects&pipeline.DepthEqual != 0},
		{"NeedsSlopes", custom || v.sampler.Mipmaps || v.mapSampler.Mipmaps || v.maps[pipeline.NormalMap]},
	}
}

// compiled memoizes the built-in shaders. It is shared so that a new camera, such as the one in a cloned
// scene, does not stall on the driver's compiler. Nothing in it ever changes or refers to a user's data.
var compiled struct {
	sync.Mutex
	shaders map[variant]*ebiten.Shader
}

// shader returns the variant, with a user's own function unless that is nil. Such a shader is kept with
// that code, and goes when it does.
func (v variant) shader(own *pipeline.UserShader) *ebiten.Shader {
	compiled.Lock()
	defer compiled.Unlock()
	if compiled.shaders == nil {
		compiled.shaders = map[variant]*ebiten.Shader{}
	}
	memo := compiled.shaders
	if own != nil {
		if own.Compiled == nil {
			own.Compiled = ownShaders{}
		}
		memo = own.Compiled.(ownShaders)
	}
	if memo[v] == nil {
		shader, err := ebiten.NewShader(v.source(own))
		if err != nil {
			panic(fmt.Sprintf("facet: shader %+v: %v", v, err))
		}
		memo[v] = shader
	}
	return memo[v]
}

type ownShaders map[variant]*ebiten.Shader

// Deallocate frees the shaders, which are compiled again if they are needed.
func (s ownShaders) Deallocate() {
	compiled.Lock()
	defer compiled.Unlock()
	for _, shader := range s {
		shader.Deallocate()
	}
	clear(s)
}

// Check compiles a user's code, and returns Kage's own error. Its lines are those of the source.
func Check(own *pipeline.UserShader) error {
	shader, err := ebiten.NewShader(variant{stage: colorStage}.source(own))
	if err == nil {
		shader.Deallocate()
	}
	return err
}
