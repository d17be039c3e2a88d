package main

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

const (
	modulePath = "github.com/facet3d/facet"
	lanePath   = modulePath + "/internal/lane"

	kernelDirective = "//lane:kernel"
	kernelSuffix    = "Kernel"
)

// A source is the type-checked code of Facet's packages.
type source struct {
	root      string
	files     *token.FileSet
	info      types.Info
	packages  map[string]*types.Package
	functions map[*types.Func]*ast.FuncDecl
	kernels   map[*types.Package][]*types.Func
	standard  types.Importer
}

func newSource(root string) *source {
	return &source{
		root: root, files: token.NewFileSet(), standard: importer.Default(),
		packages: map[string]*types.Package{}, functions: map[*types.Func]*ast.FuncDecl{}, kernels: map[*types.Package][]*types.Func{},
		info: types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
	}
}

// Import checks a package without its generated kernels, which may be missing or stale. So it passes over
// errors: those that matter to a kernel show when that is compiled, and the Go compiler reports the rest.
func (s *source) Import(path string) (*types.Package, error) {
	folder, ours := strings.CutPrefix(path, modulePath)
	if !ours {
		return s.standard.Import(path)
	}
	if known := s.packages[path]; known != nil {
		return known, nil
	}
	files, err := s.parse(filepath.Join(s.root, folder))
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: s, Error: func(error) {}}
	s.packages[path], _ = config.Check(path, s.files, files, &s.info)
	for _, file := range files {
		s.addFunctions(file)
	}
	return s.packages[path], nil
}

func (s *source) parse(folder string) (files []*ast.File, err error) {
	context := build.Default
	context.BuildTags = []string{"headless", "purego"}
	listed, err := context.ImportDir(folder, 0)
	if err != nil {
		return nil, err
	}
	for _, name := range listed.GoFiles {
		if strings.HasPrefix(name, outputPrefix) {
			continue
		}
		file, err := parser.ParseFile(s.files, filepath.Join(folder, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (s *source) addFunctions(file *ast.File) {
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		function := s.info.Defs[f.Name].(*types.Func)
		s.functions[function] = f
		if f.Doc != nil && slices.ContainsFunc(f.Doc.List, func(c *ast.Comment) bool { return c.Text == kernelDirective }) {
			s.kernels[function.Pkg()] = append(s.kernels[function.Pkg()], function)
		}
	}
}
