//go:build !headless

package main

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A process is the command, built with Ebitengine and no cgo, and the environment to run it in.
type process struct {
	program string
	env     []string
}

func (p process) run(t *testing.T, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.Command(p.program, args...)
	command.Env = p.env
	command.Stdout = &out
	command.Stderr = &errs
	err := command.Run()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), out.String(), errs.String()
}

func TestTheDefaultBuildWorksWithoutADisplay(t *testing.T) {
	program := filepath.Join(t.TempDir(), "facet")
	build := exec.Command("go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, env := range map[string][]string{
		"no display":    {},
		"only Wayland":  {"WAYLAND_DISPLAY=absent"},
		"a bad display": {"DISPLAY=malformed"},
	} {
		t.Run(name, func(t *testing.T) {
			p := process{program, env}
			p.wantCPUFallback(t)
			p.wantWindowsRefused(t)
		})
	}
}

func (p process) wantCPUFallback(t *testing.T) {
	output := filepath.Join(t.TempDir(), "out.png")
	status, _, stderr := p.run(t, "render", "-size=16x16", "-unlit", "-background=#0000ff", "-eye=0,0,1", "-target=0,0,0", "-fov=90", "-o", output, slider(t))
	if status != 0 {
		t.Fatalf("render: exit %d with %q", status, stderr)
	}
	file, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	// The white triangle has its right angle at the centre, and points up and to the right.
	for x, want := range map[int]color.RGBA{9: {255, 255, 255, 255}, 6: {0, 0, 255, 255}} {
		if got := color.RGBAModel.Convert(picture.At(x, 6)); got != want {
			t.Errorf("pixel (%d, 6) is %v, want %v", x, got, want)
		}
	}
	status, stdout, stderr := p.run(t, "bench", "-size=16x16", "-frames=1", "-json", slider(t))
	if status != 0 || !strings.Contains(stdout, `"backend":"cpu"`) {
		t.Errorf("bench: exit %d with %q", status, stdout+stderr)
	}
}

func (p process) wantWindowsRefused(t *testing.T) {
	for _, args := range [][]string{{"view"}, {"bench", "-backend=kage"}} {
		status, _, stderr := p.run(t, append(args, slider(t))...)
		if status != 1 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, "needs a window") {
			t.Errorf("%q: exit %d with %q, want 1 and one line about the window", args, status, stderr)
		}
	}
}
