package main

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// A join is a variable, with the value that it takes at the end of each of two ways: the arms of a branch, or
// the entry to a loop and its body.
type join struct {
	variable *instr
	from     [2]value
}

// joined returns a value like two others, with a new variable for each leaf where they differ, or for every leaf.
func joined(t types.Type, a, b value, every bool, joins *[]join) value {
	k := kindOf(t)
	if k == void {
		for i, part := range partTypes(t) {
			a = a.withPart(i, joined(part, a.parts[i], b.parts[i], every, joins))
		}
		return a
	}
	if !every && a.instr == b.instr && a.offset == b.offset {
		return a
	}
	variable := &instr{op: opVar, kind: k, uniform: k.isVector() && isBasic(t)}
	*joins = append(*joins, join{variable, [2]value{a, b}})
	return leaf(variable)
}

// assignAll sets the variables from one of their ways, as if all at once.
func (b *builder) assignAll(joins []join, way int) {
	sources := make([]*instr, len(joins))
	for i, j := range joins {
		sources[i] = b.address(j.from[way])
		if slices.ContainsFunc(joins[:i], func(earlier join) bool { return earlier.variable == sources[i] }) {
			sources[i] = b.emit(&instr{op: opCopy, kind: sources[i].kind, uniform: sources[i].uniform, args: []*instr{sources[i]}})
		}
	}
	for i, j := range joins {
		if sources[i] != j.variable {
			b.emit(&instr{op: opAssign, args: []*instr{j.variable, sources[i]}})
		}
	}
}

func (f *frame) branch(condition *instr, then, otherwise func()) {
	arms := [2]func(){then, otherwise}
	if condition.isConst() {
		arms[1-min(condition.imm, 1)]()
		return
	}
	before := f.locals
	var after [2]map[types.Object]value
	var scopes [2]*scope
	for i, arm := range arms {
		f.locals = maps.Clone(before)
		f.open(false)
		arm()
		after[i], scopes[i] = f.locals, f.current
		f.close()
	}
	var joins []join
	f.locals = before
	for _, object := range inOrder(before) {
		before[object] = joined(object.Type(), after[0][object], after[1][object], false, &joins)
	}
	for _, j := range joins {
		f.emit(j.variable)
	}
	for i, bracket := range [2]*instr{f.test(opIf, condition), {op: opElse}} {
		f.current = scopes[i]
		f.assignAll(joins, i)
		if code := f.close(); len(code) > 0 || i == 0 {
			f.emit(bracket)
			f.splice(code)
		}
	}
	f.emit(&instr{op: opEndIf})
}

// inOrder lists locals as they were declared, so that the output is the same every time.
func inOrder(locals map[types.Object]value) []types.Object {
	objects := slices.DeleteFunc(slices.Collect(maps.Keys(locals)), func(o types.Object) bool { return o == nil })
	slices.SortFunc(objects, func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return objects
}

// while builds the tests of a loop. The right side of && is evaluated only if the left holds.
func (f *frame) while(condition ast.Expr) {
	if and, ok := condition.(*ast.BinaryExpr); ok && and.Op == token.LAND {
		f.while(and.X)
		f.while(and.Y)
		return
	}
	f.emit(f.test(opWhile, f.eval(condition).instr))
}

// loop builds a loop that carries some locals from one turn to the next.
func (f *frame) loop(carried []types.Object, tests, body func()) {
	var joins []join
	for _, object := range carried {
		f.locals[object] = joined(object.Type(), f.locals[object], f.locals[object], true, &joins)
	}
	for _, j := range joins {
		f.emit(j.variable)
	}
	f.assignAll(joins, 0)
	atTop := maps.Clone(f.locals)

	f.open(true)
	for _, j := range joins {
		j.variable.scope = f.current // What depends on it is not invariant.
	}
	tests()
	body()
	var ends []join
	for _, object := range carried {
		joined(object.Type(), atTop[object], f.locals[object], true, &ends)
	}
	for i := range joins {
		joins[i].from[1] = ends[i].from[1]
	}
	f.assignAll(joins, 1)
	code := f.close()

	f.emit(&instr{op: opLoop})
	f.splice(code)
	f.emit(&instr{op: opEndLoop})
	f.locals = atTop
}

// assignedIn returns the locals that a loop assigns to, other than those of its own body.
func (f *frame) assignedIn(loop ast.Stmt) []types.Object {
	var body *ast.BlockStmt
	assigned := map[types.Object]value{}
	for node := range ast.Preorder(loop) {
		var targets []ast.Expr
		switch n := node.(type) {
		case *ast.BlockStmt:
			body = cmp.Or(body, n)
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		case *ast.AssignStmt:
			if n.Tok != token.DEFINE {
				targets = n.Lhs
			}
		}
		for _, target := range targets {
			assigned[f.localAt(target)] = value{}
		}
	}
	return slices.DeleteFunc(inOrder(assigned), func(o types.Object) bool { return o.Pos() > body.Pos() })
}

// localAt returns the local that an expression is part of, or nil if it is in memory.
func (f *frame) localAt(e ast.Expr) types.Object {
	var whole ast.Expr
	switch e := e.(type) {
	case *ast.Ident:
		return f.info.ObjectOf(e)
	case *ast.SelectorExpr:
		whole = e.X
	case *ast.IndexExpr:
		whole = e.X
	default:
		return nil
	}
	switch f.typeOf(whole).Underlying().(type) {
	case *types.Pointer, *types.Slice:
		return nil
	}
	return f.localAt(whole)
}
