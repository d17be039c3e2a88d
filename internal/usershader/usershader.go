// Package usershader prepares a user's Kage source to be joined with Facet's, and compiles it for the CPU.
// Kage is a subset of Go, so Go's own parser reads it.
package usershader

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

// Suffix mangles every top-level name that the user declares, so that none can collide with Facet's.
const Suffix = "_own"

// A Kind says what a source is for.
type Kind uint8

// The kinds.
const (
	Material Kind = iota
	Effect
)

// An entryPoint is the function that a kind of source must declare.
type entryPoint struct {
	name, types string // The second is as typesOf spells them.
	signature   string
}

func (k Kind) entryPoint() entryPoint {
	if k == Effect {
		return entryPoint{"CustomEffect", "vec2 ;vec4 ;", "func CustomEffect(pixel vec2) vec4"}
	}
	return entryPoint{"CustomFragment", "vec4 vec2 vec4 ;vec4 ;", "func CustomFragment(dstPos vec4, uv vec2, color vec4) vec4"}
}

// A Uniform is a variable that the source declares.
type Uniform struct {
	Length  int // In scalars.
	Integer bool

	Rows, Columns int // The block that it takes in a grid of uniform vectors.
}

// preamble matches the lines that Facet writes itself, which a user may write or leave out.
var preamble = regexp.MustCompile(`(?m)^[ \t]*(package[ \t]+\w+[ \t]*;?|//kage:unit.*)`)

// Prepare returns the source's declarations, renamed and each on the line where it was, and its
// uniforms by their original names. Its errors are Kage's kind: "line:column: message".
func (k Kind) Prepare(source string) (declarations string, uniforms map[string]Uniform, err error) {
	const clause = "package main;"
	text := clause + preamble.ReplaceAllString(strings.TrimPrefix(source, "\ufeff"), "")
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	var list scanner.ErrorList
	if errors.As(err, &list) {
		return "", nil, list[0]
	}
	d := symbolTable{entry: k.entryPoint(), files: files, names: map[string]bool{}, uniforms: map[string]Uniform{}}
	for _, decl := range file.Decls {
		if err := d.add(decl); err != nil {
			return "", nil, err
		}
	}
	if !d.names[d.entry.name] {
		return "", nil, errors.New("there is no " + d.entry.signature)
	}
	return d.rename(file, text)[len(clause):], d.uniforms, nil
}

// A symbolTable holds what a source declares at its top level.
type symbolTable struct {
	entry    entryPoint
	files    *token.FileSet
	names    map[string]bool
	uniforms map[string]Uniform
}

func (d *symbolTable) add(decl ast.Decl) error {
	if f, ok := decl.(*ast.FuncDecl); ok {
		d.names[f.Name.Name] = true
		if f.Name.Name == d.entry.name && typesOf(f.Type.Params)+typesOf(f.Type.Results) != d.entry.types {
			return fmt.Errorf("%v: it must be %s", d.files.Position(f.Pos()), d.entry.signature)
		}
		return nil
	}
	general := decl.(*ast.GenDecl)
	for _, spec := range general.Specs {
		values, ok := spec.(*ast.ValueSpec)
		if !ok {
			return fmt.Errorf("%v: Kage has no %s", d.files.Position(spec.Pos()), general.Tok)
		}
		for _, name := range values.Names {
			d.names[name.Name] = true
			if general.Tok != token.VAR {
				continue
			}
			uniform, ok := uniformOf(values.Type)
			if !ok {
				return fmt.Errorf("%v: %s must be a float, an int, a vector, a matrix, or an array whose length is a number", d.files.Position(name.Pos()), name)
			}
			d.uniforms[name.Name] = uniform
		}
	}
	return nil
}

// typesOf spells out the type of each parameter or result, for comparing signatures.
func typesOf(fields *ast.FieldList) (list string) {
	for i := 0; fields != nil && i < len(fields.List); i++ {
		list += strings.Repeat(types.ExprString(fields.List[i].Type)+" ", max(len(fields.List[i].Names), 1))
	}
	return list + ";"
}

// uniformOf describes a variable of some type, and reports whether a uniform can have that type.
func uniformOf(expr ast.Expr) (u Uniform, ok bool) {
	count := 1
	if array, isArray := expr.(*ast.ArrayType); isArray && array.Len != nil {
		count, _ = strconv.Atoi(types.ExprString(array.Len))
		expr = array.Elt
	}
	name, _ := expr.(*ast.Ident)
	element, known := map[string]Uniform{
		"float": {1, false, 1, 1}, "vec2": {2, false, 1, 2}, "vec3": {3, false, 1, 3}, "vec4": {4, false, 1, 4},
		"int": {1, true, 1, 1}, "ivec2": {2, true, 1, 2}, "ivec3": {3, true, 1, 3}, "ivec4": {4, true, 1, 4},
		"mat2": {4, false, 2, 4}, "mat3": {9, false, 3, 3}, "mat4": {16, false, 4, 4},
	}[name.String()]
	return Uniform{count * element.Length, element.Integer, count * element.Rows, element.Columns}, known && count > 0
}

// rename adds the suffix wherever a declared name stands, but for swizzles.
func (d *symbolTable) rename(file *ast.File, text string) string {
	var renamed strings.Builder
	done := 0
	swizzles := map[*ast.Ident]bool{file.Name: true}
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			swizzles[n.Sel] = true
		case *ast.Ident:
			end := d.files.Position(n.End()).Offset
			if d.names[n.Name] && n.Name != "_" && !swizzles[n] {
				renamed.WriteString(text[done:end] + Suffix)
				done = end
			}
		}
	}
	return renamed.String() + text[done:]
}

var derivative = regexp.MustCompile(`\b(dfdx|dfdy|fwidth)\b`)

// TakesDerivatives reports whether declarations from Prepare may take screen-space derivatives. A
// mention in a comment counts too, which costs only an early depth test.
func TakesDerivatives(declarations string) bool { return derivative.MatchString(declarations) }

var position = regexp.MustCompile(`(?m)^(\d+):\d+: `)

// Explain rewords an error from Prepare, Compile or Kage in terms of the source as it was written.
func Explain(err error) string {
	return position.ReplaceAllString(strings.ReplaceAll(err.Error(), Suffix, ""), "line $1: ")
}
