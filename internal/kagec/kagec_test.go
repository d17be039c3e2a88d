package kagec_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/facet3d/facet/internal/kagec"
)

func wantListing(t *testing.T, source, want string) {
	t.Helper()
	p, err := kagec.Compile("", source, "f")
	if err != nil {
		t.Errorf("%s: %v", source, err)
	} else if got := strings.ReplaceAll(p.String(), "\n", "; "); got != want {
		t.Errorf("%s\n got %s\nwant %s", source, got, want)
	}
}

func TestProgramsAreAsShortAsTheyCanBe(t *testing.T) {
	for body, want := range map[string]string{
		"return x*1 + y*0 - 0":                           "return p0",
		"return x*y + y*x":                               "t1 := p0.Mul(p1); t2 := t1.Add(t1); return t2",
		"v := sin(vec2(x, y)); v.x = y; return v.x":      "return p1",
		"return x/4 + y/3":                               "t1 := p0.Mul(0.25); t2 := p1.Div(3); t3 := t1.Add(t2); return t3",
		"return clamp(x, 0, y)":                          "t1 := p0.Max(0); t2 := t1.Min(p1); return t2",
		"return min(1, x)":                               "t1 := 1.Min(p0); return t1",
		"return pow(x, 4)":                               "t1 := p0.Mul(p0); t2 := t1.Mul(t1); return t2",
		"return step(x, y)":                              "t1 := p1.Less(p0); t2 := t1.Select(0, 1); return t2",
		"if 2 < 1 { return undeclared }; return y":       "return p1",
		"if x < y { x = 1 } else { x = 2 }; return x":    "t1 := p0.Less(p1); t2 := t1.Select(1, 2); return t2",
		"if x < y { return 1 }; x *= x; return x":        "t1 := p0.Less(p1); t2 := p0.Mul(p0); t3 := t1.Select(1, t2); return t3",
		"for i := range 3 { x *= float(i+1) }; return x": "t1 := p0.Mul(2); t2 := t1.Mul(3); return t2",
	} {
		wantListing(t, "func f(x, y float) float { "+body+" }", want)
	}
}

func TestConstantsFollowKagesRules(t *testing.T) {
	for body, want := range map[string]string{
		"return 7 / 2":                                                                      "3",
		"return 7 / 2.0":                                                                    "3.5",
		"n := 7; return float(n / 2.0)":                                                     "3",
		"return float((7 % 4) / 2.0)":                                                       "1",
		"return float(1<<33) / 0x1p30":                                                      "8",
		"return float(min(7, 9, 8) / 2)":                                                    "3",
		"return float(abs(-7) / 2)":                                                         "3",
		"return float(-7 % 4 * (^1))":                                                       "6",
		"const k float = 7; return k / 2":                                                   "3.5",
		"return (mat2(1, 2, 3, 4) * vec2(1, 10)).x":                                         "31",
		"return (vec2(1, 10) * mat2(1, 2, 3, 4)).x":                                         "21",
		"return (mat2(1, 2, 3, 4) * transpose(mat2(0, 1, 10, 0)))[0].y":                     "40",
		"m := mat3(2) / 4; m *= 3; return m[1].y + m[1].z":                                  "1.5",
		"v := vec4(1, 2, 3, 4); v.wx, v.y = v.xw, v.w; v.stp.b++; return dot(v, v)":         "49",
		"if ivec2(vec2(1.5, -2.5)) == ivec2(1, -2) && true != false { return 1 }; return 0": "1",
		"s := 0.0; for t := 1.0; t > 0; t -= 0.25 { s += t }; return s":                     "2.5",
		"a := [3]float{1, 2}; s := 0.0; for _, v := range a { a[2] = 4; s += v }; return s": "7",
		"a := [2]int{}; b := a; b[1] = 5; return float(a[1] + b[1] + len(a))":               "7",
		"n := 0.0; for i := range 6 { i++; n++ }; return n":                                 "3",
		"x := 1.0; { x := x + 1; x++ }; return x":                                           "1",
		"a, b := pair(); return a*10 + b + max(pair())":                                     "14",
	} {
		wantListing(t, "func f() float { "+body+" }\nfunc pair() (a, b float) { a, b = 1, 2; return }", "return "+want)
	}
}

func TestAnErrorNamesItsCauseAndItsLine(t *testing.T) {
	doubling := "\nfunc g0(x float) float { return x }"
	for i := range 40 {
		doubling += fmt.Sprintf("; func g%d(x float) float { return g%d(x) + g%[2]d(x) }", i+1, i)
	}
	for _, test := range []struct{ line2, rest, want string }{
		{"x = imageSrc0At(vec2(x)).x", "", "line 2: the CPU back end has no function imageSrc0At"},
		{"x = float(_bits(x))", "", "line 2: the CPU back end has no function _bits"},
		{"discard()", "", "line 2: Kage allows discard only in"},
		{"x = dot(vec2(x), vec3(x))", "", "line 2: cannot use vec3 as vec2"},
		{"x = fromLibrary()", "", "line 2: the CPU back end has no variable or constant missing"},
		{"x = g(x)", "\nfunc g(x float) float { return f(x) }", "line 4: f calls itself"},
		{"x = a", "\nconst a = b; const b = a", "line 2: a is defined by itself"},
		{"for range 4097 {}", "", "line 2: loops unroll to more than 4096 iterations"},
		{"for range 64 { for range 64 {} }", "", "line 2: loops unroll to more than 4096"},
		{"for i := 0; i != 1; i += 2 {}", "", "line 2: loops unroll to more than 4096"},
		{"for i := 0.0; i < x; i++ {}", "", "line 2: a loop's count must be a constant"},
		{"for range 4000 { x = sin(x) }", "", "line 2: it takes more than 65536 operations"},
		{"var a [1 << 30]mat4", "", "line 2: an array must hold from 0 to 4096"},
		{"x = " + strings.Repeat("- ", 600) + "x", "", "line 2: it is nested more than 512 deep"},
		{"x = g40(x)", doubling, "line 4: it is too long"},
		{"x = )", "", "line 2: expected operand"},
	} {
		source := "func f(x float) float {\n" + test.line2 + "\nreturn x }" + test.rest
		_, err := kagec.Compile("func fromLibrary() float { return missing }", source, "f")
		var located *kagec.Error
		if !errors.As(err, &located) || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%.40s: got %v, want %s", test.line2, err, test.want)
		}
	}
	wantListing(t, "func f() int { n := 0; for range 4096 { n++ }; return n }", "return 4096")
}

func TestGoSourceExportsWhatIsMarked(t *testing.T) {
	files := fstest.MapFS{
		"a.kage": {Data: []byte(`// limit is a bound.
//
//facet:cpu
const limit = 2.0 * 4

// split takes a point apart.
//
//facet:cpu
func split(p vec2, on bool) (vec2, int) {
	if on {
		return vec2(third(p.y), limit), 1
	}
	return vec2(third(p.y), p.x), int(p.x)
}

func Fragment() { undeclared() }`)},
		"b.kage": {Data: []byte("func third(x float) float { return x / 3 }\nfunc Fragment() {}")},
	}
	const want = `// Code generated by kagec from Kage source. DO NOT EDIT.

package formulas

import "github.com/facet3d/facet/internal/lane"

// Limit is a bound.
const Limit = 8.0

// Split takes a point apart.
func Split(p lane.Vec2, on lane.Mask) (lane.Vec2, lane.Int) {
	t1 := p.Y.Mul(lane.Splat(0.33333334))
	t2 := p.X.Trunc()
	t3 := on.Select(lane.Splat(8), p.X)
	t4 := on.SelectInt(lane.SplatInt(1), t2)
	return lane.Vec2{X: t1, Y: t3}, t4
}
`
	got, err := kagec.GoSource(files, "formulas")
	if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}

	files["b.kage"].Data = []byte("var Scale float\nfunc third(x float) float { return x * Scale }")
	if _, err := kagec.GoSource(files, "formulas"); err == nil || err.Error() != "a.kage:9: split reads the uniform Scale" {
		t.Errorf("got %v for a function that is not pure", err)
	}
}
