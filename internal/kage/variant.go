//go:build !headless

package kage

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/usershader"
	"github.com/facet3d/facet/shaders"
)

// A stage is one of the three passes over a frame's triangles.
type stage uint8

const (
	coarseStage stage = iota
	fineStage
	colorStage
)

// A program is a fragment shader, before its variant is chosen.
type program uint8

const (
	surfaceProgram program = iota
	depthRemapProgram
	depthTextureProgram
	accumulateProgram
	clearProgram
)

// files lists the variant's sources in package shaders. The last has its entry point.
func (v variant) files() []string {
	lightStorage := "light_rows"
	if v.packedLights {
		lightStorage = "light_rows_packed"
	}
	return [...][]string{
		surfaceProgram: {
			"common", "color", "depth_key", "view", "dither", "texture", "normal_map",
			"shadow", "brdf", "attenuation", lightStorage, "lights", "fog", "user", "material", "surface",
		},
		depthRemapProgram:   {"common", "depth_key", "depth_remap"},
		depthTextureProgram: {"common", "depth_key", "depth_texture"},
		accumulateProgram:   {"common", "accumulate"},
		clearProgram:        {"clear"},
	}[v.program]
}

// A variant is one permutation of a program. Kage has no preprocessor, so the choices go in as
// constants, and the branches that they rule out are dropped.
type variant struct {
	program                program
	stage                  stage
	pass                   pipeline.Pass
	composite              pipeline.Composite
	effects                pipeline.Effects
	lighting               pipeline.Lighting
	fog                    pipeline.FogMode
	fogCurve               pipeline.FogCurve
	perspective, depthTest bool
	subpixels              int // As in a pipeline.Projection.
	packedLights           bool

	textured, premultiplied, textureAlpha bool
	sampler, mapSampler                   pipeline.Sampler
	hasMap                                [3]bool
	hasEmission, hasSpecular              bool
}

// identityUserShader stands in where a material has none, so that the call to it compiles.
const identityUserShader = "func CustomFragment" + usershader.Suffix + "(dstPos vec4, uv vec2, color vec4) vec4 { return color }"

// source returns the variant's text. A user's shader comes first, so that its lines keep their numbers.
func (v variant) source(user *pipeline.UserShader) []byte {
	var text bytes.Buffer
	text.WriteString("package main;")
	if user != nil {
		text.WriteString(user.Source)
	} else {
		text.WriteString(identityUserShader)
	}
	text.WriteString("\n//kage:unit pixels\n")
	integers := append(sharedIntegers(), v.integers()...)
	flags := v.flags(user)
	writeConstants(&text, integers)
	writeConstants(&text, flags)
	chosen := choices{byName(integers), byName(flags)}
	for _, name := range v.files() {
		file, _ := shaders.FS.ReadFile(name + ".kage") // They are embedded.
		chosen.write(&text, file)
	}
	return text.Bytes()
}

type constant[T int | bool] struct {
	name  string
	value T
}

func writeConstants[T int | bool](text *bytes.Buffer, constants []constant[T]) {
	for _, c := range constants {
		fmt.Fprintf(text, "const %s = %v\n", c.name, c.value)
	}
}

// sharedIntegers are the Go constants that every variant knows.
func sharedIntegers() []constant[int] {
	return []constant[int]{
		{"CoarseLevels", coarseLevels}, {"FineLevels", fineLevels}, {"FineMargin", fineMargin},
		{"PunctualRows", punctualRows}, {"BoxRows", boxRows}, {"ShadowMapRows", shadowMapRows}, {"PackedLightRows", packedLightRows},
		{"CoarseStage", int(coarseStage)}, {"FineStage", int(fineStage)}, {"ColorStage", int(colorStage)},
		{"Cutout", int(pipeline.Cutout)}, {"Blended", int(pipeline.Blended)}, {"Add", int(pipeline.Add)},
		{"Repeat", int(pipeline.Repeat)}, {"Mirror", int(pipeline.Mirror)},
		{"EmissiveMap", pipeline.EmissiveMap}, {"NormalMap", pipeline.NormalMap}, {"RoughnessMap", pipeline.RoughnessMap},
		{"Shadowed", int(pipeline.Shadowed)}, {"PerPixel", int(pipeline.PerPixel)},
		{"NoFog", int(pipeline.NoFog)},
	}
}

func (v variant) integers() []constant[int] {
	lights, shadows := v.arrayRows()
	return []constant[int]{
		{"Stage", int(v.stage)}, {"Pass", int(v.pass)}, {"Composite", int(v.composite)},
		{"Lighting", int(v.lighting)}, {"LightRows", lights}, {"ShadowRows", shadows},
		{"Subpixels", cmp.Or(v.subpixels, pipeline.Subpixels)}, {"Fog", int(v.fog)}, {"FogCurve", int(v.fogCurve)},
		{"WrapU", int(v.sampler.WrapU)}, {"WrapV", int(v.sampler.WrapV)},
		{"MapWrapU", int(v.mapSampler.WrapU)}, {"MapWrapV", int(v.mapSampler.WrapV)},
	}
}

func (v variant) flags(user *pipeline.UserShader) []constant[bool] {
	return []constant[bool]{
		{"Perspective", v.perspective},
		{"DepthTest", v.depthTest},
		{"HasUserShader", user != nil},
		{"Textured", v.textured},
		{"Premultiplied", v.premultiplied},
		{"TextureAlpha", v.textureAlpha},
		{"Bilinear", v.sampler.Linear},
		{"Mipmaps", v.sampler.Mipmaps},
		{"MapBilinear", v.mapSampler.Linear},
		{"MapMipmaps", v.mapSampler.Mipmaps},
		{"HasEmissiveMap", v.hasMap[pipeline.EmissiveMap]},
		{"HasNormalMap", v.hasMap[pipeline.NormalMap]},
		{"HasRoughnessMap", v.hasMap[pipeline.RoughnessMap]},
		{"HasEmission", v.hasEmission},
		{"HasSpecular", v.hasSpecular},
		{"Affine", v.effects&pipeline.Affine != 0},
		{"Dithered", v.effects&pipeline.Dithered != 0},
		{"AlphaOnly", v.effects&pipeline.AlphaOnly != 0},
		{"AlphaTest", v.effects&pipeline.AlphaTest != 0},
		{"DepthEqual", v.effects&pipeline.DepthEqual != 0},
		{"LateDepthTest", user != nil && usershader.TakesDerivatives(user.Source)},
	}
}
