//go:build !headless

package kage

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/postfx"
	"github.com/facet3d/facet/internal/usershader"
	"github.com/facet3d/facet/shaders"
)

func parseSource(t *testing.T, source []byte) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func parse(t *testing.T, v variant) *ast.File { return parseSource(t, v.source(userOf(t, v))) }

// parseWhole returns all of a variant's files, before they are specialized.
func parseWhole(t *testing.T, v variant) *ast.File {
	return parseSource(t, append([]byte("package main;"), v.library()...))
}

// userOf returns a user's source for the one variant that needs it, and otherwise nil.
func userOf(t *testing.T, v variant) *pipeline.UserShader {
	if v.effectPass != postfx.UserEffect {
		return nil
	}
	source, _, err := usershader.Effect.Prepare("func CustomEffect(p vec2) vec4 { return ColorAt(p/PictureSize()) * vec4(NormalAt(p), DepthAt(p)) }")
	if err != nil {
		t.Fatal(err)
	}
	return &pipeline.UserShader{Source: source}
}

// kageType names the type that Ebitengine can fill from a value.
func kageType(value any) string {
	switch value := value.(type) {
	case []bool:
		if len(value) == 1 {
			return "bool"
		}
	case []float32:
		if len(value) == 3*3 {
			return "mat3"
		}
		if len(value) > 4 {
			return fmt.Sprintf("[%d]vec4", len(value)/4)
		}
		return []string{1: "float", "vec2", "vec3", "vec4"}[len(value)]
	}
	return fmt.Sprintf("%T", value)
}

// Ebitengine ignores a misspelt uniform, and does not convert an integer that is given for a float.
func TestUniformsMatchTheShadersInNameAndType(t *testing.T) {
	u := newUniforms()
	u.surface["Lights"], u.surface["Maps"] = u.lights[:], u.maps[:]
	lengths := strings.NewReplacer("LightRows", fmt.Sprint(mostLightRows), "MapRows", fmt.Sprint(mapRows))
	for v, values := range map[variant]map[string]any{
		{program: surfaceProgram}:      u.surface,
		{program: effectProgram}:       u.effect,
		{program: depthRemapProgram}:   u.depthRemap,
		{program: depthTextureProgram}: u.depthTexture,
		{program: accumulateProgram}:   u.accumulate,
	} {
		declared := map[string]string{}
		for _, decl := range parseWhole(t, v).Decls {
			if vars, ok := decl.(*ast.GenDecl); ok && vars.Tok == token.VAR {
				spec := vars.Specs[0].(*ast.ValueSpec)
				declared[spec.Names[0].Name] = lengths.Replace(types.ExprString(spec.Type))
			}
		}
		set := map[string]string{}
		for name, value := range values {
			set[name] = kageType(value)
		}
		if !maps.Equal(declared, set) {
			t.Errorf("the shader declares %v, but gets %v", declared, set)
		}
	}
}

func TestTheProgramsCompileAndUseEveryFile(t *testing.T) {
	used := map[string]bool{}
	for _, v := range coveringVariants() {
		v.shader(userOf(t, v))
		for _, name := range v.files() {
			used[name+".kage"] = true
		}
	}
	embedded, err := fs.Glob(shaders.FS, "*")
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(maps.Keys(used)); !slices.Equal(got, embedded) {
		t.Errorf("the programs use %v, but there are %v", got, embedded)
	}
}

// coveringVariants has every program, and every value of each choice of the surface program.
func coveringVariants() []variant {
	variants := []variant{
		{program: depthRemapProgram}, {program: depthRemapProgram, stage: fineStage},
		{program: depthTextureProgram}, {program: accumulateProgram}, {program: clearProgram}, {program: copyProgram},
	}
	for pass := range postfx.UserEffect + 1 {
		variants = append(variants, variant{program: effectProgram, effectPass: pass})
	}
	for i := range 18 {
		variants = append(variants, surfaceVariant(i))
	}
	for i := range 8 {
		v := surfaceVariant(2 + 3*i)
		v.stage, v.toneMapper = colorStage+stage(i%2), pipeline.ToneMapper(i%3)
		v.pbr, v.hasEnvironment, v.hasCoat, v.glass = i < 7, i%2 == 0 && i < 7, i%3 == 0, i == 5
		v.hasProbes = i%4 == 3
		v.layout, v.without = pipeline.Layout(2*i+1), lightKinds(i*9)&allLights
		variants = append(variants, v)
	}
	return append(variants, largestVariant(pipeline.PerPixel))
}

func surfaceVariant(i int) variant {
	read := newSampler(
		pipeline.Sampler{Linear: i%5 < 2, WrapU: pipeline.Wrap(i % 3), WrapV: pipeline.Wrap(i / 6 % 3)},
		gpuTexture{usage: pipeline.Usage{Mipmaps: i%4 == 2}},
	)
	v := variant{
		stage: stage(min(i%4, 2)), pass: pipeline.Pass(i / 3 % 3), composite: pipeline.Composite(i / 2 % 4),
		perspective: i < 9, depthTest: i%7 != 0, subpixels: 16 << (i % 2 * 4), effects: pipeline.Effects(7 * i),
		textured: i%2 == 0, premultiplied: i%4 == 0, textureAlpha: i%3 == 0, base: read, transformedMaps: i%4 == 3,
		hasEmission: i%5 < 3, emissionInRGBD: i%10 == 0, hasSpecular: i > 5,
		lighting: pipeline.Lighting(i % 3), lights: lightStorage{rows: mostLightRows, inAtlas: i%3 != 0 && i > 9, clustered: i > 6},
		fog: pipeline.FogMode(i % 5), fogCurve: pipeline.FogCurve(i / 6 % 3),
	}
	for slot := range v.maps {
		if (i+slot)%3 != 1 {
			v.maps[slot] = read.inAtlas(v.mapRows, slot%2 == 1)
			v.mapRows += 3
		}
	}
	return v
}

// largestVariant has every map and every layer.
func largestVariant(lighting pipeline.Lighting) variant {
	physical := lighting == pipeline.PerPixel
	v := variant{
		stage: colorStage, pass: pipeline.Cutout, depthTest: true, perspective: true, lighting: lighting, fog: pipeline.FogMix,
		layout: pipeline.WithPairs, textured: true, base: presentBit | mipmapsBit, transformedMaps: true, mapRows: mapRows,
		hasEmission: true, pbr: physical, hasEnvironment: physical, hasCoat: physical, hasProbes: physical,
	}
	for slot := range v.maps {
		v.maps[slot] = v.base.inAtlas(3*slot, true)
	}
	v.makeRoom(nil, 0, guaranteedVectors)
	return v
}

func TestEachVariantCompilesOnce(t *testing.T) {
	for _, v := range coveringVariants() {
		user := userOf(t, v)
		first := v.shader(user)
		if first != v.shader(user) || first == (variant{}).shader(nil) {
			t.Errorf("%+v is not cached as a shader of its own", v)
		}
	}
}

// topLevelNames lists what a variant can declare beside a user's source.
func topLevelNames(t *testing.T, v variant) (names []string) {
	for _, decl := range append(parseWhole(t, v).Decls, parse(t, v).Decls...) {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, decl.Name.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				names = append(names, spec.(*ast.ValueSpec).Names[0].Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestAUserCanDeclareAnyOfFacetsNames(t *testing.T) {
	declareNames(t, usershader.Material, "CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {", topLevelNames(t, variant{}))
	offered := func(name string) bool {
		return strings.HasSuffix(name, "At") && ast.IsExported(name) || name == "PictureSize"
	}
	names := slices.DeleteFunc(topLevelNames(t, variant{program: effectProgram}), offered)
	declareNames(t, usershader.Effect, "CustomEffect(p vec2) vec4 { color := ColorAt(p)", names)
}

func declareNames(t *testing.T, program usershader.Kind, opening string, names []string) {
	for kind, c := range map[string]struct{ topLevel, body string }{
		"function":       {"func NAME() float { return 1 }", "color.r *= NAME()"},
		"constant":       {"const NAME = 0.5", "color.r *= NAME"},
		"local variable": {"", "NAME := color.gb; color.rg *= NAME.yx"},
		"local constant": {"", "const NAME = 0.5; color.r *= NAME"},
	} {
		var topLevel, body strings.Builder
		for _, name := range names {
			fmt.Fprintln(&topLevel, strings.ReplaceAll(c.topLevel, "NAME", name))
			fmt.Fprintln(&body, strings.ReplaceAll(c.body, "NAME", name))
		}
		source, _, err := program.Prepare(fmt.Sprintf("%sfunc %s\n%sreturn color\n}", &topLevel, opening, &body))
		if err == nil {
			err = Check(&pipeline.UserShader{Source: source}, program)
		}
		if err != nil {
			t.Errorf("as a %s: %v", kind, err)
		}
	}
}

// callsOf returns where the code under a node calls any of the named functions.
func callsOf(root ast.Node, names ...string) (positions []token.Pos) {
	for node := range ast.Preorder(root) {
		if call, ok := node.(*ast.CallExpr); ok && slices.Contains(names, types.ExprString(call.Fun)) {
			positions = append(positions, call.Pos())
		}
	}
	return positions
}

// A derivative is undefined after a discard, though Mesa's drivers get it right and no picture shows it.
func TestDerivativesAreTakenBeforeTheFirstDiscard(t *testing.T) {
	file := parse(t, largestVariant(pipeline.PerPixel))
	fragment := file.Decls[len(file.Decls)-1]
	firstDiscard := callsOf(fragment, "discard")[0]
	derivatives := callsOf(file, "dfdx", "dfdy", "fwidth")
	if derivatives[0] < fragment.Pos() || slices.Max(derivatives) > firstDiscard {
		t.Error("a derivative is taken outside Fragment, or after a discard")
	}
	if callsOf(fragment, "shadeSurface")[0] < firstDiscard {
		t.Error("the shading comes before the depth test")
	}
}

func TestOnlyAUsersDerivativesDelayTheDepthTest(t *testing.T) {
	v := largestVariant(pipeline.PerPixel)
	if !slices.Contains(v.flags(nil), constant[bool]{"LateDepthTest", false}) {
		t.Error("mipmaps or a normal map delay the depth test")
	}
	for body, late := range map[string]bool{
		"return color":                         false,
		"halfwidth := color; return halfwidth": false,
		"return dfdx(color)":                   true,
		"return (dfdy)(color)":                 true,
		"return color * fwidth (dstPos.z)":     true,
	} {
		source, _, err := usershader.Material.Prepare("func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {" + body + "}")
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(v.flags(&pipeline.UserShader{Source: source}), constant[bool]{"LateDepthTest", late}) {
			t.Errorf("%s: want LateDepthTest to be %v", body, late)
		}
	}
}

// docs/drivers.md gives the reasons.
func TestTheShadersKeepToWhatWineCompiles(t *testing.T) {
	for _, v := range coveringVariants() {
		file := parse(t, v)
		if len(callsOf(file, "mod")) > 0 {
			t.Errorf("%+v calls mod", v)
		}
		if v.lighting != pipeline.PerPixel && len(callsOf(file, "shadePerPixel")) > 0 {
			t.Errorf("%+v keeps a dead branch that leads to the loops over lights", v)
		}
		for node := range ast.Preorder(file) {
			if branch, ok := node.(*ast.IfStmt); ok && hasLoop(branch) {
				t.Errorf("%+v has a loop under the condition %s", v, types.ExprString(branch.Cond))
			}
		}
	}
}

func hasLoop(root ast.Node) bool {
	for node := range ast.Preorder(root) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return true
		}
	}
	return false
}
