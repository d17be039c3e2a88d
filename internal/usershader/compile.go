package usershader

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/kagec"
	"github.com/facet3d/facet/shaders"
)

// MaxSource is the most bytes of source that Compile takes.
const MaxSource = 64 << 10

// EffectImageStride is as in cpu_effect.kage.
const EffectImageStride = 8192

var (
	//go:embed cpu.kage
	cpuMaterialLibrary string

	//go:embed cpu_effect.kage
	cpuEffectLibrary string
)

// library returns the source that a user's is joined with on the CPU, and the function to compile.
func (k Kind) library() (own string, shared []string, entry string) {
	if k == Effect {
		return cpuEffectLibrary, []string{"common.kage", "color.kage", "user_effect.kage"}, "applyUserEffect"
	}
	return cpuMaterialLibrary, []string{"common.kage", "view.kage", "user.kage"}, "shadeFragment"
}

// Compile returns the program that runs a user's source on the CPU. Its errors are for Explain.
func (k Kind) Compile(source string) (*interpreter.Program, error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("line %d: the source is longer than %d bytes", 1+strings.Count(source[:MaxSource], "\n"), MaxSource)
	}
	declarations, _, err := k.Prepare(source)
	if err != nil {
		return nil, err
	}
	library, shared, entry := k.library()
	for _, name := range shared {
		text, err := shaders.FS.ReadFile(name)
		if err != nil {
			return nil, err
		}
		library += string(text)
	}
	program, err := kagec.Compile(library, declarations, entry)
	if err != nil {
		return nil, err
	}
	return interpreter.Schedule(program), nil
}
