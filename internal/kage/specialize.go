//go:build !headless

package kage

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"go/types"
	"regexp"
	"slices"
)

// choices holds a variant's constants by name, and specializes source to them by dead branch elimination.
//
// Kage hands every branch to the driver's compiler. Wine 10's inlines them all before it folds any, which
// takes it seconds, and it crashes on a loop inside a constant branch.
type choices struct {
	integers map[string]int
	flags    map[string]bool
}

func byName[T int | bool](constants []constant[T]) map[string]T {
	values := map[string]T{}
	for _, c := range constants {
		values[c.name] = c.value
	}
	return values
}

// write prints Facet's own source, without the branches that the choices rule out. It leaves out the functions and
// uniforms that neither the entry point nor a user's source then reaches: Ebitengine copies every uniform for every draw call.
func (c choices) write(text *bytes.Buffer, source []byte, user string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package main;"+string(source), parser.SkipObjectResolution)
	if err != nil {
		panic("facet: shader: " + err.Error())
	}
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			c.prune(function.Body)
		}
	}
	for _, decl := range reachable(file.Decls, append(identifier.FindAllString(user, -1), "Fragment")) {
		_ = printer.Fprint(text, token.NewFileSet(), decl) // The text is in memory.
		text.WriteString("\n")
	}
}

var identifier = regexp.MustCompile(`\w+`)

// reachable returns the constants, and the declarations that some names lead to.
func reachable(decls []ast.Decl, names []string) []ast.Decl {
	unreached := map[string]ast.Decl{}
	for _, decl := range decls {
		unreached[nameOf(decl)] = decl
	}
	delete(unreached, "")
	for len(names) > 0 {
		decl := unreached[names[0]]
		delete(unreached, names[0])
		names = names[1:]
		if decl == nil {
			continue
		}
		for node := range ast.Preorder(decl) {
			if name, ok := node.(*ast.Ident); ok {
				names = append(names, name.Name)
			}
		}
	}
	return slices.DeleteFunc(decls, func(decl ast.Decl) bool { return unreached[nameOf(decl)] != nil })
}

// nameOf returns the name of a function or a uniform, or "" for a constant.
func nameOf(decl ast.Decl) string {
	if general, ok := decl.(*ast.GenDecl); ok {
		if general.Tok == token.CONST {
			return ""
		}
		return general.Specs[0].(*ast.ValueSpec).Names[0].Name
	}
	return decl.(*ast.FuncDecl).Name.Name
}

// prune specializes a block in place.
func (c choices) prune(block *ast.BlockStmt) {
	var kept []ast.Stmt
	for _, statement := range block.List {
		statement = c.resolve(statement)
		if statement == nil {
			continue
		}
		kept = append(append(kept, statement), blankUses(statement)...)
		if returns(statement) {
			break
		}
	}
	block.List = kept
}

// resolve returns what is left of a statement, or nil.
func (c choices) resolve(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.BlockStmt:
		c.prune(s)
	case *ast.ForStmt:
		c.prune(s.Body)
	case *ast.RangeStmt:
		c.prune(s.Body)
	case *ast.IfStmt:
		value, known := c.evaluate(s.Cond)
		switch {
		case !known || s.Init != nil:
			c.prune(s.Body)
			s.Else = c.resolve(s.Else)
		case value:
			return c.resolve(s.Body)
		default:
			return c.resolve(s.Else)
		}
	}
	return statement
}

// evaluate returns a condition's value, if the choices decide it. Kage's expressions have no side effects.
func (c choices) evaluate(condition ast.Expr) (value, known bool) {
	switch e := ast.Unparen(condition).(type) {
	case *ast.Ident:
		value, known = c.flags[e.Name]
	case *ast.UnaryExpr: // Only ! gives a bool.
		value, known = c.evaluate(e.X)
		value = !value
	case *ast.BinaryExpr:
		value, known = c.evaluateBinary(e)
	}
	return value, known
}

func (c choices) evaluateBinary(e *ast.BinaryExpr) (value, known bool) {
	switch e.Op {
	case token.EQL, token.NEQ:
		x, knownX := c.integers[types.ExprString(e.X)]
		y, knownY := c.integers[types.ExprString(e.Y)]
		return (x == y) == (e.Op == token.EQL), knownX && knownY
	case token.LAND, token.LOR:
		decisive := e.Op == token.LOR // Either operand settles the result by having this value.
		x, knownX := c.evaluate(e.X)
		y, knownY := c.evaluate(e.Y)
		if knownX && x == decisive || knownY && y == decisive {
			return decisive, true
		}
		return !decisive, knownX && knownY
	}
	return false, false
}

// blankUses returns "_ = x" for each variable that a statement defines. Its other uses may have been in
// dead branches, and Kage refuses a variable that has none.
func blankUses(statement ast.Stmt) (uses []ast.Stmt) {
	definition, ok := statement.(*ast.AssignStmt)
	if !ok || definition.Tok != token.DEFINE {
		return nil
	}
	for _, variable := range definition.Lhs {
		if types.ExprString(variable) != "_" {
			uses = append(uses, &ast.AssignStmt{Lhs: []ast.Expr{ast.NewIdent("_")}, Tok: token.ASSIGN, Rhs: []ast.Expr{variable}})
		}
	}
	return uses
}

// returns reports whether a statement is a return, or a block that ends in one.
func returns(statement ast.Stmt) bool {
	if block, ok := statement.(*ast.BlockStmt); ok && len(block.List) > 0 {
		return returns(block.List[len(block.List)-1])
	}
	_, ok := statement.(*ast.ReturnStmt)
	return ok
}
