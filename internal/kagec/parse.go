package kagec

import (
	_ "embed"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
)

//go:embed prelude.kage
var prelude string

// A declaration is a function, a constant or a uniform at the top level.
type declaration struct {
	name     *ast.Ident
	doc      *ast.CommentGroup
	function *ast.FuncDecl // Or else:
	typ      ast.Expr      // Nil if none is given.
	value    ast.Expr      // Nil for a uniform.

	builtIn    bool // It is in the prelude.
	redeclared bool
}

// A unit is the declarations of some files, and those of the prelude.
type unit struct {
	files    *token.FileSet
	inOrder  []*declaration
	own      map[string]*declaration
	builtIns map[string]*declaration
}

func newUnit() *unit {
	u := &unit{files: token.NewFileSet(), own: map[string]*declaration{}}
	if err := u.parse("prelude.kage", prelude); err != nil {
		panic(err)
	}
	for _, d := range u.inOrder {
		d.builtIn = true
	}
	return &unit{files: u.files, own: map[string]*declaration{}, builtIns: u.own}
}

// parse adds the declarations of a file that has no package clause. It puts one on a line before the first.
func (u *unit) parse(name, source string) error {
	file, err := parser.ParseFile(u.files, name, "package main\n"+source, parser.ParseComments|parser.SkipObjectResolution)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		return &Error{name, list[0].Pos.Line - 1, list[0].Msg}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			u.add(&declaration{name: decl.Name, doc: decl.Doc, function: decl})
		case *ast.GenDecl:
			u.addValues(decl)
		}
	}
	return nil
}

func (u *unit) addValues(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		for i, name := range spec.Names {
			d := &declaration{name: name, doc: decl.Doc, typ: spec.Type}
			if spec.Doc != nil {
				d.doc = spec.Doc
			}
			if decl.Tok == token.CONST && i < len(spec.Values) {
				d.value = spec.Values[i]
			}
			u.add(d)
		}
	}
}

func (u *unit) add(d *declaration) {
	d.redeclared = u.own[d.name.Name] != nil
	u.own[d.name.Name] = d
	u.inOrder = append(u.inOrder, d)
}
