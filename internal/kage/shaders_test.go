//go:build !headless

package kage

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
)

func parse(t *testing.T, v variant) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", v.source(nil), 0)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// Ebitengine 2.8 compiles a, b = b, a but gets it wrong.
func TestNoShaderAssignsToSeveralVariablesAtOnce(t *testing.T) {
	for _, v := range []variant{{}, {purpose: forCarry}, {purpose: forDepth}, {purpose: forTrail}, {purpose: forErase}} {
		for node := range ast.Preorder(parse(t, v)) {
			if assign, ok := node.(*ast.AssignStmt); ok && len(assign.Lhs) > 1 {
				t.Errorf("one statement assigns to %s and more", types.ExprString(assign.Lhs[0]))
			}
		}
	}
}

// Ebitengine ignores a misspelt uniform, draws an integer given for a float as zero, and panics on a bool.
func TestUniformsMatchTheShadersInNameAndType(t *testing.T) {
	u := newUniforms()
	for v, values := range map[variant]map[string]any{{lighting: pipeline.PerPixel}: u.lit, {purpose: forCarry}: u.carry, {purpose: forDepth}: u.depth, {purpose: forTrail}: u.trails} {
		declared, set := map[string]string{}, map[string]string{}
		for _, decl := range parse(t, v).Decls {
			if vars, ok := decl.(*ast.GenDecl); ok && vars.Tok == token.VAR {
				spec := vars.Specs[0].(*ast.ValueSpec)
				declared[spec.Names[0].Name] = strings.NewReplacer("LightRows", fmt.Sprint(lightRows), "ShadowRows", fmt.Sprint(shadowRows)).Replace(types.ExprString(spec.Type))
			}
		}
		for name, value := range values {
			floats, _ := value.([]float32)
			set[name] = []string{"not floats", "float", "vec2", "vec3", "vec4", fmt.Sprintf("[%d]vec4", len(floats)/4)}[min(len(floats), 5)]
		}
		if !maps.Equal(declared, set) {
			t.Errorf("the shader declares %v, but gets %v", declared, set)
		}
	}
}

func TestEveryChoiceCompiles(t *testing.T) {
	for i := range 18 {
		v := variant{
			stage: stage(i % 3), pass: pipeline.Pass(i / 3 % 3), perspective: i < 9, textured: i%2 == 0, premultiplied: i%4 == 0,
			lighting: pipeline.Lighting(i % 3), fog: pipeline.FogMode(i % 5), effects: pipeline.Effects(7 * i), maps: [3]bool{i%2 == 0, i%3 == 2, i%4 == 1},
			sampler: pipeline.Sampler{Linear: i%5 == 0, WrapU: pipeline.Wrap(i % 3), WrapV: pipeline.Wrap(i / 6)},
		}
		if v.shader(nil) == nil || v.shader(nil) == (variant{purpose: forCarry, stage: stage(i % 2)}).shader(nil) {
			t.Errorf("%+v has no shader of its own", v)
		}
	}
}
