// Kernelgen writes Facet's generated files. It compiles the functions of shaders/ that the CPU needs to package
// internal/shading. Then it compiles each kernel that is described with package lane to AVX2, NEON,
// WebAssembly SIMD and scalar Go.
//
// A kernel goes through these passes:
//
//	calls, statements, control, expressions   inline and partially evaluate the description
//	primitives, builder, fold                 make SSA form: lowered, folded, value-numbered and hoisted
//	sink                                      moves arithmetic into the branch that needs it
//	split                                     halves the vectors, for registers of four lanes
//	allocate_global, allocate_local           allocate registers
//	avx2, neon, wasm, scalar                  fill in templates
//
// It runs in its own folder, through go generate.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/token"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/facet3d/facet/internal/kagec"
)

const root = "../.."

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "write nothing, and fail if a generated file is out of date")
	show := flag.String("print", "", "print the instructions of the kernel with this name")
	flag.Parse()
	defer report()

	shading, err := kagec.GoSource(os.DirFS(filepath.Join(root, "shaders")), "shading")
	if err != nil {
		log.Fatal(err)
	}
	update("internal/shading/shading_gen.go", shading, *check)

	s := newSource(root)
	for _, folder := range foldersWithKernels() {
		pkg, err := s.Import(modulePath + "/" + folder)
		if err != nil {
			log.Fatal(err)
		}
		for name, text := range s.outputs(pkg) {
			update(folder+"/"+name, text, *check)
		}
		for _, function := range s.kernels[pkg] {
			if function.Name() == *show+kernelSuffix {
				fmt.Print(listing(s.compile(function, avx2).code))
			}
		}
	}
}

func foldersWithKernels() (folders []string) {
	tree := os.DirFS(root)
	names, _ := fs.Glob(tree, "internal/*/*.go")
	for _, name := range names {
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			log.Fatal(err)
		}
		folder := filepath.ToSlash(filepath.Dir(name))
		if bytes.Contains(text, []byte("\n"+kernelDirective+"\n")) && (len(folders) == 0 || folders[len(folders)-1] != folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func update(name string, text []byte, check bool) {
	file := filepath.Join(root, name)
	if old, _ := os.ReadFile(file); bytes.Equal(old, text) {
		return
	}
	if check {
		log.Fatalf("%s is out of date: run go generate ./...", name)
	}
	if err := os.WriteFile(file, text, 0o666); err != nil {
		log.Fatal(err)
	}
}

// A failure is a description that cannot be compiled. It unwinds the front end as a panic, and gathers the
// positions of the inlined calls on its way.
type failure struct{ lines []string }

func fail(format string, args ...any) { panic(&failure{[]string{fmt.Sprintf(format, args...)}}) }

// blame, when deferred, adds a position to a failure.
func blame(position token.Position) {
	if r := recover(); r != nil {
		f, ok := r.(*failure)
		if !ok {
			f = &failure{[]string{fmt.Sprint(r)}}
		}
		f.lines = append(f.lines, position.String())
		panic(f)
	}
}

func report() {
	r := recover()
	if f, ok := r.(*failure); ok {
		log.Fatal(strings.Join(f.lines, "\n\tat "))
	} else if r != nil {
		panic(r)
	}
}
