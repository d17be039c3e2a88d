//go:build !headless

package kage

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"strconv"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/postfx"
)

// declaredVectors counts a variant's uniforms in its source, as a vector for each element.
func declaredVectors(t *testing.T, v variant) (vectors int) {
	constants := map[string]int{}
	for _, decl := range parse(t, v).Decls {
		general, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		spec := general.Specs[0].(*ast.ValueSpec)
		array, isArray := spec.Type.(*ast.ArrayType)
		switch {
		case general.Tok == token.CONST:
			constants[spec.Names[0].Name], _ = strconv.Atoi(types.ExprString(spec.Values[0]))
		case isArray:
			literal, _ := strconv.Atoi(types.ExprString(array.Len))
			vectors += literal + constants[types.ExprString(array.Len)]
		case types.ExprString(spec.Type) == "mat3":
			vectors += 3
		default:
			vectors++
		}
	}
	return vectors
}

func TestEveryVariantLeaves64VectorsToAUsersShader(t *testing.T) {
	for _, lighting := range []pipeline.Lighting{pipeline.PerVertex, pipeline.Shadowed, pipeline.PerPixel} {
		for user := range 65 {
			v := largestVariant(lighting)
			fits := v.makeRoom(&pipeline.UserShader{Vectors: user}, leastLightRows, 224)
			own := ebitengineVectors + declaredVectors(t, v)
			if !fits || own+user > 224 || own > v.uniformVectors() || lighting == pipeline.PerPixel && v.lights.rows < leastLightRows {
				t.Fatalf("lighting %d declares %d vectors beside a user's %d, and counts %d", lighting, own, user, v.uniformVectors())
			}
		}
	}
}

func TestAnEffectsUniformsAreCounted(t *testing.T) {
	if got := declaredVectors(t, variant{program: effectProgram, effectPass: postfx.UserEffect}); got != effectVectors {
		t.Errorf("it declares %d vectors, not %d", got, effectVectors)
	}
}

func TestLightsLeaveTheUniformsAndAShaderIsRefusedOnlyAtNeed(t *testing.T) {
	for _, c := range []struct {
		lighting      pipeline.Lighting
		user, device  int
		inAtlas, fits bool
	}{
		{pipeline.PerPixel, 20, 224, false, true},
		{pipeline.PerPixel, 64, 1024, true, true},
		{pipeline.PerPixel, 200, 224, true, false},
		{pipeline.PerPixel, 200, 1024, true, true},
		{pipeline.PerVertex, 100, 224, false, true},
		{pipeline.PerVertex, 200, 224, false, false},
	} {
		v := variant{lighting: c.lighting}
		fits := v.makeRoom(&pipeline.UserShader{Vectors: c.user}, 150, c.device)
		if v.lights.inAtlas != c.inAtlas || fits != c.fits {
			t.Errorf("%+v: inAtlas is %v, and fits %v", c, v.lights.inAtlas, fits)
		}
	}
}

func TestFloat24RoundsToNearestAndSaturates(t *testing.T) {
	const one = 64 << 16
	for x, want := range map[float32]uint32{
		1:                     one,
		-3:                    1<<23 | 65<<16 | 1<<15,
		1 + 0.4/(1<<16):       one,
		1 + 0.6/(1<<16):       one + 1,
		2 - 0.4/(1<<16):       65 << 16,
		0:                     0,
		1e-36:                 0,
		1e30:                  1<<23 - 1,
		float32(math.Inf(-1)): 1<<24 - 1,
	} {
		if got := encodeFloat24(x); got != want {
			t.Errorf("%v is %#x, want %#x", x, got, want)
		}
	}
}
