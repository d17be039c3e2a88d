package usershader

import (
	"errors"
	"maps"
	"strings"
	"testing"
)

const plainEntry = "\nfunc CustomFragment(p vec4, uv vec2, c vec4) vec4 { return c }"

func TestTopLevelNamesAreMangledAndKeepTheirLines(t *testing.T) {
	const source = "\ufeff//kage:unit pixels\npackage main\n" + `var Time float
const r, _ = 2, 3
func wave(x float) float { return sin(r*x + Time) } // wave
func CustomFragment(p vec4, uv vec2, c vec4) vec4 { return c * wave(c.r) * MaterialTexture(uv) }`
	const want = "\n\n" + `var Time_own float
const r_own, _ = 2, 3
func wave_own(x float) float { return sin(r_own*x + Time_own) } // wave
func CustomFragment_own(p vec4, uv vec2, c vec4) vec4 { return c * wave_own(c.r) * MaterialTexture(uv) }`
	got, _, err := Material.Prepare(source)
	if err != nil || got != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestUniformsAreMeasuredInScalars(t *testing.T) {
	_, got, err := Material.Prepare("var A, B float\nvar (C ivec3; D mat3)\nvar E [5]vec2\nvar F [2]int\nconst G = 1" + plainEntry)
	want := map[string]Uniform{
		"A": {1, false, 1, 1}, "B": {1, false, 1, 1}, "C": {3, true, 1, 3},
		"D": {9, false, 3, 3}, "E": {10, false, 5, 2}, "F": {2, true, 2, 1},
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestABadSourceIsExplainedWithItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"":                                      "there is no func CustomFragment(",
		"\n\nfunc (":                            "line 3: ",
		"\nfunc CustomFragment(p vec4) vec4 {}": "line 2: it must be func CustomFragment(",
		"func CustomFragment(p vec4, uv vec2, c vec4) {}": "line 1: it must be",
		"\ntype T float" + plainEntry:                     "line 2: Kage has no type",
		`import "math"` + plainEntry:                      "line 1: Kage has no import",
		"var A = 1" + plainEntry:                          "line 1: A must be a float",
		"var A []float" + plainEntry:                      "line 1: A must be a float",
		"var A [2][2]float" + plainEntry:                  "line 1: A must be a float",
		"const N = 2\nvar A [N]float" + plainEntry:        "line 2: A must be a float",
	} {
		_, _, err := Material.Prepare(source)
		if err == nil || !strings.HasPrefix(Explain(err), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestKagesErrorsAreGivenInTheUsersNames(t *testing.T) {
	got := Explain(errors.New("3:14: wave" + Suffix + " is unused\n12:1: missing return"))
	if want := "line 3: wave is unused\nline 12: missing return"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
