// Package mesa draws a scene with Mesa's llvmpipe the way a tuned OpenGL engine would:
// frustum culling per object, one instanced draw per mesh, and a 24-bit depth buffer.
package mesa

/*
#cgo LDFLAGS: -lOSMesa
#define GL_GLEXT_PROTOTYPES
#include <stdlib.h>
#include <GL/osmesa.h>
#include <GL/glext.h>

static const char *vertex_source =
	"#version 330\n"
	"layout(location=0) in vec3 position; layout(location=1) in vec3 normal;"
	"layout(location=2) in vec2 uv; layout(location=3) in mat4 model;"
	"uniform mat4 viewProjection; uniform vec4 colour, sun; out vec2 st; out vec4 tint;"
	"void main() {"
	"  gl_Position = viewProjection * (model * vec4(position, 1)); st = uv;"
	"  float light = 0.3 + 0.7 * max(dot(normalize(mat3(model) * normal), sun.xyz), 0.0);"
	"  tint = vec4(colour.rgb * mix(1.0, light, sun.w), colour.a); }";

static GLuint program(int mask) {
	const char *fragment[] = {
		"#version 330\nuniform sampler2D image; in vec2 st; in vec4 tint; out vec4 c;"
		"void main() { c = texture(image, st) * tint;",
		mask ? "if (c.a < 0.5) discard; }" : "}"};
	GLuint p = glCreateProgram(), v = glCreateShader(GL_VERTEX_SHADER), f = glCreateShader(GL_FRAGMENT_SHADER);
	glShaderSource(v, 1, &vertex_source, 0); glCompileShader(v); glAttachShader(p, v);
	glShaderSource(f, 2, fragment, 0); glCompileShader(f); glAttachShader(p, f);
	glLinkProgram(p);
	return p;
}

static void use(GLuint p, float *viewProjection, float *colour, float *sun) {
	glUseProgram(p);
	glUniformMatrix4fv(glGetUniformLocation(p, "viewProjection"), 1, 0, viewProjection);
	glUniform4fv(glGetUniformLocation(p, "colour"), 1, colour);
	glUniform4fv(glGetUniformLocation(p, "sun"), 1, sun);
}

static GLuint buffer(GLenum target, void *data, long size) {
	GLuint b; glGenBuffers(1, &b); glBindBuffer(target, b); glBufferData(target, size, data, GL_STATIC_DRAW);
	return b;
}

static void attribute(int index, int floats, int stride, long offset, int divisor) {
	glEnableVertexAttribArray(index);
	glVertexAttribPointer(index, floats, GL_FLOAT, 0, stride, (void *)offset);
	glVertexAttribDivisor(index, divisor);
}

static void *open_context(int w, int h) {
	const int want[] = {OSMESA_FORMAT, OSMESA_RGBA, OSMESA_DEPTH_BITS, 24, OSMESA_PROFILE, OSMESA_CORE_PROFILE,
		OSMESA_CONTEXT_MAJOR_VERSION, 3, OSMESA_CONTEXT_MINOR_VERSION, 3, 0};
	OSMesaContext context = OSMesaCreateContextAttribs(want, 0);
	void *pixels = malloc(4L * w * h);
	if (!context || !OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, w, h)) return 0;
	OSMesaPixelStore(OSMESA_Y_UP, 0);
	return pixels;
}
*/
import "C"

import (
	"cmp"
	"errors"
	"image"
	"runtime"
	"slices"
	"unsafe"

	"github.com/facet3d/facet/bench/scene"
)

type batch struct {
	*scene.Mesh
	radius                             float32
	array, instances, texture, program C.GLuint
	visible                            []scene.Mat
}

// A Renderer owns the process's OpenGL context; use it from the goroutine that made it.
type Renderer struct {
	scene   *scene.Scene
	batches []*batch
	models  []scene.Mat
	pixels  unsafe.Pointer
}

// New uploads the scene.
func New(s *scene.Scene) (*Renderer, error) {
	runtime.LockOSThread()
	r := &Renderer{scene: s, pixels: C.open_context(C.int(s.Width), C.int(s.Height))}
	if r.pixels == nil {
		return nil, errors.New("OSMesa has no OpenGL 3.3 context")
	}
	plain := C.program(0)
	masked := C.program(1)
	for _, m := range s.Meshes {
		b := upload(m)
		b.program = plain
		if m.Material.Alpha == scene.Mask {
			b.program = masked
		}
		r.batches = append(r.batches, b)
	}
	for _, o := range s.Objects {
		r.models = append(r.models, scene.TRS(o.Position, o.Rotation, o.Scale))
	}
	C.glEnable(C.GL_DEPTH_TEST)
	C.glBlendFuncSeparate(C.GL_SRC_ALPHA, C.GL_ONE_MINUS_SRC_ALPHA, C.GL_ONE, C.GL_ONE_MINUS_SRC_ALPHA)
	return r, nil
}

func store[T any](target C.GLenum, data []T) C.GLuint {
	return C.buffer(target, unsafe.Pointer(&data[0]), C.long(len(data))*C.long(unsafe.Sizeof(data[0])))
}

func upload(m *scene.Mesh) *batch {
	b := &batch{Mesh: m, radius: m.Radius()}
	var array, texture C.GLuint
	C.glGenVertexArrays(1, &array)
	C.glBindVertexArray(array)
	store(C.GL_ELEMENT_ARRAY_BUFFER, m.Indices)
	store(C.GL_ARRAY_BUFFER, m.Positions)
	C.attribute(0, 3, 0, 0, 0)
	store(C.GL_ARRAY_BUFFER, m.Normals)
	C.attribute(1, 3, 0, 0, 0)
	store(C.GL_ARRAY_BUFFER, m.UVs)
	C.attribute(2, 2, 0, 0, 0)
	b.instances = store(C.GL_ARRAY_BUFFER, make([]scene.Mat, 1))
	for column := range 4 {
		C.attribute(C.int(3+column), 4, 64, C.long(16*column), 1)
	}
	img := m.Material.Texture
	C.glGenTextures(1, &texture)
	C.glBindTexture(C.GL_TEXTURE_2D, texture)
	C.glTexImage2D(C.GL_TEXTURE_2D, 0, C.GL_RGBA8, C.GLsizei(img.Rect.Dx()), C.GLsizei(img.Rect.Dy()), 0,
		C.GL_RGBA, C.GL_UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[0]))
	C.glTexParameteri(C.GL_TEXTURE_2D, C.GL_TEXTURE_MIN_FILTER, C.GL_NEAREST)
	C.glTexParameteri(C.GL_TEXTURE_2D, C.GL_TEXTURE_MAG_FILTER, C.GL_NEAREST)
	b.array, b.texture = array, texture
	return b
}

// cull lists each batch's objects whose bounding sphere touches the frustum.
func (r *Renderer) cull(view, projection *scene.Mat) {
	for _, b := range r.batches {
		b.visible = b.visible[:0]
	}
	side := scene.Vec{projection[0], 0, 1}.Unit()
	top := scene.Vec{0, projection[5], 1}.Unit()
	for i := range r.scene.Objects {
		o := &r.scene.Objects[i]
		b := r.batches[o.Mesh]
		p := view.Point(o.Position)
		radius := b.radius * o.Scale
		if -p[2]-radius > r.scene.Far || p[2] > radius {
			continue
		}
		if max(p[0], -p[0])*side[0]+p[2]*side[2] < radius && max(p[1], -p[1])*top[1]+p[2]*top[2] < radius {
			b.visible = append(b.visible, r.models[i])
		}
	}
}

func toggle(feature C.GLenum, on bool) {
	if on {
		C.glEnable(feature)
	} else {
		C.glDisable(feature)
	}
}

// Draw renders the scene at time t and returns when the pixels are in memory.
// A blended mesh must come last in the scene.
func (r *Renderer) Draw(t float32, lit bool) {
	view := r.scene.View(t)
	projection := r.scene.Projection()
	towardSun := r.scene.Sun(t)
	viewProjection := projection.Mul(view)
	sun := [4]float32{towardSun[0], towardSun[1], towardSun[2], 0}
	if lit {
		sun[3] = 1
	}
	r.cull(&view, &projection)
	C.glDepthMask(C.GL_TRUE)
	C.glClear(C.GL_COLOR_BUFFER_BIT | C.GL_DEPTH_BUFFER_BIT)
	for _, b := range r.batches {
		if len(b.visible) == 0 {
			continue
		}
		m := b.Material
		if m.Alpha == scene.Blend {
			distance := func(m scene.Mat) float32 { return view.Point(scene.Vec(m[12:15])).Len() }
			slices.SortFunc(b.visible, func(x, y scene.Mat) int { return cmp.Compare(distance(y), distance(x)) })
			C.glDepthMask(C.GL_FALSE)
		}
		toggle(C.GL_BLEND, m.Alpha == scene.Blend)
		toggle(C.GL_CULL_FACE, !m.DoubleSided)
		colour := [4]float32{scene.SRGB(m.Color[0]), scene.SRGB(m.Color[1]), scene.SRGB(m.Color[2]), m.Color[3]}
		C.use(b.program, (*C.float)(&viewProjection[0]), (*C.float)(&colour[0]), (*C.float)(&sun[0]))
		C.glBindVertexArray(b.array)
		C.glBindTexture(C.GL_TEXTURE_2D, b.texture)
		C.glBindBuffer(C.GL_ARRAY_BUFFER, b.instances)
		C.glBufferData(C.GL_ARRAY_BUFFER, C.GLsizeiptr(64*len(b.visible)), unsafe.Pointer(&b.visible[0]), C.GL_STREAM_DRAW)
		C.glDrawElementsInstanced(C.GL_TRIANGLES, C.GLsizei(len(b.Indices)), C.GL_UNSIGNED_INT, nil, C.GLsizei(len(b.visible)))
	}
	C.glFinish()
}

// Image copies out the last frame.
func (r *Renderer) Image() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, r.scene.Width, r.scene.Height))
	copy(img.Pix, unsafe.Slice((*byte)(r.pixels), len(img.Pix)))
	return img
}
