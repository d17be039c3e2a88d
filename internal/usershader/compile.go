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

//go:embed cpu.kage
var cpuLibrary string

// Compile returns the program that runs a user's source on the CPU: shadeFragment, in cpu.kage. Its errors
// are for Explain.
func Compile(source string) (*interpreter.Program, error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("line %d: the source is longer than %d bytes", 1+strings.Count(source[:MaxSource], "\n"), MaxSource)
	}
	declarations, _, err := Prepare(source)
	if err != nil {
		return nil, err
	}
	library := cpuLibrary
	for _, name := range []string{"common.kage", "view.kage", "user.kage"} {
		text, err := shaders.FS.ReadFile(name)
		if err != nil {
			return nil, err
		}
		library += string(text)
	}
	program, err := kagec.Compile(library, declarations, "shadeFragment")
	if err != nil {
		return nil, err
	}
	return interpreter.Schedule(program), nil
}
