package facet

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/usershader"
)

// A Shader is a game's own last word on the colour of a material's pixels. Depth, clipping, fog and
// blending still apply. Shadows are cast by the plain material.
//
// Both back ends run it. The CPU back end takes 64 KiB of source, whose loops unroll to 4,096 iterations and
// whose calls inline to 65,536 operations. It has no source images. For a shader that needs more it warns
// once, with the cause and its line, and draws the plain material.
type Shader struct {
	code     pipeline.UserShader
	uniforms map[string]usershader.Uniform
	kind     usershader.Kind
	source   string
	cpuOnce  sync.Once
}

// NewShader compiles Kage source, with any uniforms and functions, that declares
//
//	func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4
//
// dstPos holds the pixel in x and y, and its distance along the view in z. color is the lit, textured
// colour, and like the result is sRGB with straight alpha. The source can also call
//
//	func WorldPosition(dstPos vec4) vec3
//	func MaterialTexture(uv vec2) vec4
//
// Its uniforms can take 64 vectors on any device. In a browser, a shader that takes more gets a warning,
// and where the device has too few, the plain material is drawn.
//
// An error gives the line of the source. A headless build checks only the syntax.
func NewShader(source []byte) (*Shader, error) { return newShader(usershader.Material, source) }

func newShader(kind usershader.Kind, source []byte) (*Shader, error) {
	s := &Shader{kind: kind, source: string(source)}
	var err error
	s.code.Source, s.uniforms, err = kind.Prepare(s.source)
	if err == nil {
		s.code.Vectors = usershader.Vectors(s.uniforms)
		err = checkUserShader(&s.code, kind)
	}
	if err != nil {
		return nil, errors.New("facet: shader: " + usershader.Explain(err))
	}
	return s, nil
}

// Release frees the shader's memory on the graphics card at once. It is compiled again if it is needed.
func (s *Shader) Release() {
	if s.code.Compiled != nil {
		s.code.Compiled.Deallocate()
	}
}

// compileForCPU reports whether the CPU back end can run the shader. Only the first call does any work.
func (s *Shader) compileForCPU() bool {
	s.cpuOnce.Do(func() {
		var err error
		s.code.Program, err = s.kind.Compile(s.source)
		if err != nil {
			warn([...]string{
				usershader.Material: "the CPU back end cannot run a material's own shader, and draws the plain material: ",
				usershader.Effect:   "the CPU back end cannot run a shader effect, and leaves it out: ",
			}[s.kind] + usershader.Explain(err))
		}
	})
	return s.code.Program != nil
}

// Shader returns the material's own shader, or nil.
func (m *Material) Shader() *Shader { return m.shader }

// SetShader gives the material a shader, or none, whose uniforms are all zero. The alpha that it returns
// counts as the TransparencyMode says.
func (m *Material) SetShader(shader *Shader) { m.shader, m.uniforms = shader, nil }

// SetUniform sets one of the shader's variables, for this material. It panics if the shader does not
// declare it, or it is not so many numbers long.
func (m *Material) SetUniform(name string, values ...float32) {
	if m.shader == nil || !m.shader.setUniform(&m.uniforms, name, values) {
		misuse("material %q has no shader with a uniform %q of %d numbers", m.Name, name, len(values))
	}
}

// setUniform stores a value among some uniforms, which may be nil. It reports whether the shader declares such a variable.
func (s *Shader) setUniform(uniforms **pipeline.Uniforms, name string, values []float32) bool {
	if s.uniforms[name].Length != len(values) || len(values) == 0 {
		return false
	}
	if *uniforms == nil {
		*uniforms = &pipeline.Uniforms{Values: map[string]any{}}
	}
	if s.uniforms[name].Integer {
		storeUniform[int32]((*uniforms).Values, name, values)
	} else {
		storeUniform[float32]((*uniforms).Values, name, values)
	}
	return true
}

// SetUniform is [Material.SetUniform] for one model. The override must be of a single material.
func (o *MaterialOverride) SetUniform(name string, values ...float32) {
	if o.material == nil {
		misuse("uniform %q: an override of all a model's materials has no shader", name)
	}
	if o.values.shader != o.material.shader {
		o.values.SetShader(o.material.shader)
	}
	o.values.SetUniform(name, values...)
}

// storeUniform writes over the old value, so that setting one every frame allocates nothing.
func storeUniform[T int32 | float32](all map[string]any, name string, values []float32) {
	stored, known := all[name+usershader.Suffix].([]T)
	if !known {
		stored = make([]T, len(values))
		all[name+usershader.Suffix] = stored
	}
	for i, value := range values {
		stored[i] = T(value)
	}
}

func cloneUniforms(u *pipeline.Uniforms) *pipeline.Uniforms {
	if u == nil {
		return nil
	}
	clone := &pipeline.Uniforms{Values: maps.Clone(u.Values)}
	for name, value := range u.Values {
		switch value := value.(type) {
		case []int32:
			clone.Values[name] = slices.Clone(value)
		case []float32:
			clone.Values[name] = slices.Clone(value)
		}
	}
	return clone
}
