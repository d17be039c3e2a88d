package pipeline

import "testing"

func TestTheSubpixelGridFollowsPlatformAndLibrary(t *testing.T) {
	for _, c := range []struct {
		goos, goarch string
		library      GraphicsLibrary
		want         int
	}{
		{"js", "wasm", OpenGL, 16},
		{"android", "arm64", OpenGL, 16},
		{"android", "amd64", OpenGL, 16},
		{"ios", "arm64", Metal, 16},
		{"ios", "amd64", OpenGL, 16},
		{"linux", "arm", OpenGL, 16},
		{"linux", "arm64", OpenGL, 16},
		{"linux", "riscv64", OpenGL, 16},
		{"freebsd", "arm64", OpenGL, 16},
		{"windows", "arm64", OpenGL, 16},
		{"windows", "arm64", Direct3D, 256},
		{"windows", "amd64", Direct3D, 256},
		{"windows", "386", OpenGL, 256},
		{"linux", "amd64", OpenGL, 256},
		{"darwin", "arm64", Metal, 256},
		{"darwin", "arm64", OpenGL, 256},
	} {
		if got := GPUSubpixels(c.goos, c.goarch, c.library); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
