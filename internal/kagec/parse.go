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

	origin     origin
	redeclared bool
}

// An origin says who wrote a declaration.
type origin uint8

const (
	inSource  origin = iota
	inLibrary        // It can call private primitives. An error in it is blamed on its caller.
	inPrelude        // Likewise.
)

// A unit is the declarations of some files, and those of the prelude.
type unit struct {
	files    *token.FileSet
	inOrder  []*declaration
	own      map[string]*declaration
	builtIns map[string]*declaration
}

func newUnit() *unit {
	u := &unit{files: token.NewFileSet(), own: map[string]*declaration{}}
	if err := u.parse("prelude.kage", prelude, inPrelude); err != nil {
		panic(err)
	}
	return &unit{files: u.files, own: map[string]*declaration{}, builtIns: u.own}
}

// parse adds the declarations of a file that has no package clause. It puts one on a line before the first.
func (u *unit) parse(name, source string, from origin) error {
	file, err := parser.ParseFile(u.files, name, "package main\n"+source, parser.ParseComments|parser.SkipObjectResolution)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		return &Error{name, list[0].Pos.Line - 1, list[0].Msg}
	}
	first := len(u.inOrder)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			u.add(&declaration{name: decl.Name, doc: decl.Doc, function: decl})
		case *ast.GenDecl:
			u.addValues(decl)
		}
	}
	for _, d := range u.inOrder[first:] {
		d.origin = from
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
