package usershader_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/kagec"
	"github.com/facet3d/facet/internal/usershader"
)

const identity = "func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4 { return color }\n"

func TestCompileTakesSourceUpToItsLimit(t *testing.T) {
	source := identity + "\n//" + strings.Repeat(".", usershader.MaxSource-len(identity)-3)
	if _, err := usershader.Material.Compile(source); err != nil {
		t.Error(err)
	}
	const want = "line 3: the source is longer than 65536 bytes"
	if _, err := usershader.Material.Compile(source + "."); err == nil || usershader.Explain(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestACompileErrorIsInTheUsersTerms(t *testing.T) {
	_, err := usershader.Material.Compile("//kage:unit pixels\npackage main\n" + strings.Replace(identity, "return color", "return again()", 1) +
		"func again() vec4 { return again() }")
	if want := "line 4: again calls itself"; err == nil || usershader.Explain(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// mirror is a texture that returns its coordinates.
type mirror struct{}

func (mirror) Sample(u, v *interpreter.Column) [4]*interpreter.Column {
	return [4]*interpreter.Column{u, v, u, v}
}

// Whatever Prepare takes either runs and gives a colour, or is refused with one of its own lines.
func FuzzCompile(f *testing.F) {
	seeds, _ := filepath.Glob("../../testdata/shaders/*.kage")
	for _, name := range seeds {
		source, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source))
	}
	for _, body := range []string{
		"var a [0]int; type t int; const k, j = 1 << 3, 2.5; for range a { a[k] = 1 }",
		"b := uv == vec2(1); var c, d bool = !b, true; if c != d { color[int(uv.x)]-- }",
		"m := [2]mat2{mat2(uv, uv)}; m[1][0].yx = -uv * m[0]; color.x = m[int(uv.y)][1][0]",
		"_, n := 0x1p3, -ivec3(color.rgb) % 3; n <<= 2; color.rgb = vec3(clamp(^n, 0, cap([1]int{})))",
	} {
		f.Add(strings.Replace(identity, "return", body+"; return", 1))
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, _, err := usershader.Material.Prepare(source); err != nil || len(source) > usershader.MaxSource {
			return
		}
		program, err := usershader.Material.Compile(source)
		var located *kagec.Error
		if err == nil {
			wantColors(t, program)
		} else if !errors.As(err, &located) || located.File != "" || located.Line > 1+strings.Count(source, "\n") {
			t.Errorf("%v names no line of the source", err)
		}
	})
}

func wantColors(t *testing.T, program *interpreter.Program) {
	columns := make([]*interpreter.Column, 9)
	for i := range columns {
		columns[i] = &interpreter.Column{{0, 0.25, 0.5, 1, -1, 2, 1e9, float32(i)}}
	}
	var m interpreter.Machine
	m.Load(program, func(string, []int32) {})
	m.Run(1, columns, columns, mirror{})
	for _, channel := range columns[:4] {
		if channel[0] != channel[0].Saturate() {
			t.Errorf("a channel is %v", channel[0])
		}
	}
}
