package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (f *frame) run(statements []ast.Stmt) {
	for _, s := range statements {
		if f.returned == nil && s != nil {
			f.statement(s)
		}
	}
}

func (f *frame) statement(s ast.Stmt) {
	defer blame(f.files.Position(s.Pos()))
	switch s := s.(type) {
	case *ast.BlockStmt:
		f.run(s.List)
	case *ast.ExprStmt:
		f.eval(s.X)
	case *ast.DeclStmt:
		f.declare(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.IncDecStmt:
		operator := map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok]
		f.assign(s.X, leaf(f.binary(operator, f.eval(s.X).instr, f.integer(1))))
	case *ast.ReturnStmt:
		f.leave(s)
	case *ast.IfStmt:
		f.run([]ast.Stmt{s.Init})
		f.branch(f.eval(s.Cond).instr, func() { f.run(s.Body.List) }, func() { f.run([]ast.Stmt{s.Else}) })
	case *ast.SwitchStmt:
		f.run([]ast.Stmt{s.Init})
		f.cases(s.Tag, s.Body.List)
	case *ast.ForStmt:
		f.run([]ast.Stmt{s.Init})
		f.loop(f.assignedIn(s), func() { f.while(s.Cond) }, func() { f.run([]ast.Stmt{s.Body, s.Post}) })
	case *ast.RangeStmt:
		f.rangeLoop(s)
	default:
		fail("a kernel cannot have this statement")
	}
}

func (f *frame) declare(d *ast.GenDecl) {
	for i := 0; d.Tok == token.VAR && i < len(d.Specs); i++ {
		spec := d.Specs[i].(*ast.ValueSpec)
		for k, name := range spec.Names {
			if spec.Values == nil {
				f.assign(name, f.zero(f.typeOf(name)))
			} else {
				f.assign(name, f.eval(spec.Values[k]))
			}
		}
	}
}

func (f *frame) assignment(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		operator := s.Tok - token.ADD_ASSIGN + token.ADD
		f.assign(s.Lhs[0], leaf(f.binary(operator, f.eval(s.Lhs[0]).instr, f.eval(s.Rhs[0]).instr)))
		return
	}
	all := f.evalList(s.Rhs)
	if len(s.Lhs) == 1 {
		f.assign(s.Lhs[0], all)
		return
	}
	for i, to := range s.Lhs {
		f.assign(to, all.parts[i])
	}
}

// evalList returns the value of one expression, or several as its parts.
func (f *frame) evalList(list []ast.Expr) (all value) {
	for _, e := range list {
		all.parts = append(all.parts, f.eval(e))
	}
	if len(list) == 1 {
		return all.parts[0]
	}
	return all
}

func (f *frame) assign(to ast.Expr, v value) {
	if name, ok := to.(*ast.Ident); ok {
		if object := f.info.ObjectOf(name); object != nil {
			if object.Pos() < f.start {
				fail("a closure cannot assign to %s, which is outside it", name.Name)
			}
			f.locals[object] = v
		}
		return
	}
	if p := f.place(to); p.inMemory {
		f.write(p, v)
		return
	}
	switch to := to.(type) {
	case *ast.IndexExpr:
		f.assign(to.X, f.eval(to.X).withPart(int(f.eval(to.Index).imm), v))
	case *ast.SelectorExpr:
		f.assign(to.X, withPath(f.eval(to.X), f.info.Selections[to].Index(), v))
	}
}

func withPath(whole value, path []int, part value) value {
	if len(path) == 0 {
		return part
	}
	return whole.withPart(path[0], withPath(whole.parts[path[0]], path[1:], part))
}

func (f *frame) leave(s *ast.ReturnStmt) {
	if f.current != f.base {
		fail("a return must not depend on data")
	}
	result := f.evalList(s.Results)
	for i := 0; len(s.Results) == 0 && i < len(f.results); i++ {
		result.parts = append(result.parts, f.locals[f.results[i]])
	}
	if len(s.Results) == 0 && len(f.results) == 1 {
		result = result.parts[0]
	}
	f.returned = &result
}

// cases runs the clauses of a switch as a chain of branches. The default must come last.
func (f *frame) cases(tag ast.Expr, clauses []ast.Stmt) {
	if len(clauses) == 0 {
		return
	}
	clause := clauses[0].(*ast.CaseClause)
	matches := f.integer(0)
	if clause.List == nil {
		matches = f.integer(1)
	}
	for _, e := range clause.List {
		match := f.eval(e).instr
		if tag != nil {
			match = f.binary(token.EQL, f.eval(tag).instr, match)
		}
		matches = f.binary(token.LOR, matches, match)
	}
	f.branch(matches, func() { f.run(clause.Body) }, func() { f.cases(tag, clauses[1:]) })
}

func (f *frame) rangeLoop(s *ast.RangeStmt) {
	over := f.place(s.X)
	var count *instr
	if isBasic(over.typ) {
		count = f.read(over).instr
	} else {
		count = f.length(over)
	}
	iterate := func(i *instr) {
		if s.Key != nil {
			f.assign(s.Key, leaf(i))
		}
		if s.Value != nil {
			f.assign(s.Value, f.read(f.item(over, i)))
		}
		f.run(s.Body.List)
	}
	const mostToUnroll = 16
	if count.isConst() && count.imm <= mostToUnroll {
		for i := range count.imm {
			iterate(f.integer(i))
		}
		return
	}
	counter := types.NewVar(s.Pos(), nil, "", types.Typ[types.Int])
	f.locals[counter] = leaf(f.integer(0))
	f.loop(append(f.assignedIn(s), counter),
		func() { f.emit(f.test(opWhile, f.pure(less, scalar, f.locals[counter].instr, count))) },
		func() {
			iterate(f.locals[counter].instr)
			f.locals[counter] = leaf(f.pure("+", scalar, f.locals[counter].instr, f.integer(1)))
		})
}
