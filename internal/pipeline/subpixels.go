package pipeline

// A GraphicsLibrary is the API through which a GPU is driven.
type GraphicsLibrary uint8

// The graphics libraries.
const (
	OpenGL GraphicsLibrary = iota // Or OpenGL ES, or WebGL: Ebitengine does not say which.
	Direct3D
	Metal
)

// GPUSubpixels returns the subpixel grid that a platform's GPUs can be trusted with. The triangles judged
// here must be the ones that they draw: on a coarser grid than the pipeline's, one dropped for covering
// no pixel centre leaves a hole.
//
// Direct3D 11 requires 8 bits of subpixel precision, and the GPUs of PCs and Macs have them under any
// library. OpenGL, OpenGL ES and WebGL promise only 4, which is all that some mobile GPUs and Chromium's
// software renderer have.
func GPUSubpixels(goos, goarch string, library GraphicsLibrary) int {
	const fourBits = 16
	switch {
	case goos == "js", goos == "android", goos == "ios":
		return fourBits
	case library != OpenGL, goos == "darwin", goarch == "amd64", goarch == "386":
		return Subpixels
	}
	return fourBits
}
