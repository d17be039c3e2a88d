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
	"github.com/facet3d/facet/internal/usershader"
	"github.com/facet3d/facet/shaders"
)

func parse(t *testing.T, v variant) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", v.source(nil), 0)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// kageType names the type that Ebitengine can fill from a value.
func kageType(value any) string {
	switch value := value.(type) {
	case []bool:
		if len(value) == 1 {
			return "bool"
		}
	case []float32:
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
	lengths := strings.NewReplacer("LightRows", fmt.Sprint(lightRows), "ShadowRows", fmt.Sprint(shadowRows))
	for v, values := range map[variant]map[string]any{
		{lighting: pipeline.PerPixel}:  u.litSurface,
		{program: depthRemapProgram}:   u.depthRemap,
		{program: depthTextureProgram}: u.depthTexture,
		{program: accumulateProgram}:   u.accumulate,
	} {
		declared := map[string]string{}
		for _, decl := range parse(t, v).Decls {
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
		v.shader(nil)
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
		{program: depthTextureProgram}, {program: accumulateProgram}, {program: clearProgram},
	}
	for i := range 18 {
		sampler := pipeline.Sampler{Linear: i%5 < 2, Mipmaps: i%4 == 2, WrapU: pipeline.Wrap(i % 3), WrapV: pipeline.Wrap(i / 6)}
		variants = append(variants, variant{
			stage: stage(min(i%4, 2)), pass: pipeline.Pass(i / 3 % 3), composite: pipeline.Composite(i / 2 % 4),
			perspective: i < 9, depthTest: i%7 != 0, subpixels: 16 << (i % 2 * 4), effects: pipeline.Effects(7 * i),
			textured: i%2 == 0, premultiplied: i%4 == 0, textureAlpha: i%3 == 0, sampler: sampler, mapSampler: sampler,
			hasMap: [3]bool{i%2 == 0, i%3 == 2, i%4 != 1}, hasEmission: i%5 < 3, hasSpecular: i > 5,
			lighting: pipeline.Lighting(i % 3), packedLights: i%3 != 0 && i > 9,
			fog: pipeline.FogMode(i % 5), fogCurve: pipeline.FogCurve(i / 6),
		})
	}
	return variants
}

func TestEachVariantCompilesOnce(t *testing.T) {
	for _, v := range coveringVariants() {
		first := v.shader(nil)
		if first != v.shader(nil) || first == (variant{}).shader(nil) {
			t.Errorf("%+v is not cached as a shader of its own", v)
		}
	}
}

// topLevelNames lists what a surface shader declares beside a user's source.
func topLevelNames(t *testing.T) (names []string) {
	for _, decl := range parse(t, variant{}).Decls[1:] { // The first stands in for the user's.
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, decl.Name.Name)
		case *ast.GenDecl:
			names = append(names, decl.Specs[0].(*ast.ValueSpec).Names[0].Name)
		}
	}
	return names
}

func TestAUserCanDeclareAnyOfFacetsNames(t *testing.T) {
	names := topLevelNames(t)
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
		source, _, err := usershader.Prepare(fmt.Sprintf("%sfunc CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {\n%sreturn color\n}", &topLevel, &body))
		if err == nil {
			err = Check(&pipeline.UserShader{Source: source})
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
	file := parse(t, variant{stage: colorStage, depthTest: true, lighting: pipeline.PerPixel, hasMap: [3]bool{true, true, true}})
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
	mipmapped := pipeline.Sampler{Mipmaps: true}
	v := variant{stage: colorStage, depthTest: true, sampler: mipmapped, mapSampler: mipmapped, hasMap: [3]bool{true, true, true}}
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
		source, _, err := usershader.Prepare("func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 {" + body + "}")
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
