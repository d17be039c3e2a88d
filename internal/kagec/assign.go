package kagec

import (
	"go/ast"
	"go/token"
)

// A variable holds the latest value of a local name.
type variable struct {
	value
	lanes    Ref // Those that were active at its declaration. No other can read it.
	constant bool
}

// A scope holds the names that a block declares.
type scope struct {
	outer     *scope
	variables map[string]*variable
}

func (f *frame) openScope() { f.scope = &scope{outer: f.scope} }

func (f *frame) closeScope() { f.scope = f.scope.outer }

func (c *compiler) local(name string) *variable {
	c.spend(c.depth / 32)
	for s := c.scope; s != nil; s = s.outer {
		c.spend(len(name) / 64)
		if v := s.variables[name]; v != nil {
			return v
		}
	}
	return nil
}

func (c *compiler) declare(name string, v value) *variable {
	if c.scope.variables == nil {
		c.scope.variables = map[string]*variable{}
	}
	declared := &variable{value: v, lanes: c.active}
	if name != "_" {
		c.scope.variables[name] = declared
	}
	return declared
}

func (c *compiler) declStmt(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		c.spend(1)
		if spec, ok := spec.(*ast.ValueSpec); ok { // Kage lets a type be declared, but not used.
			c.valueSpec(spec, decl.Tok == token.CONST)
		}
	}
}

func (c *compiler) valueSpec(spec *ast.ValueSpec, constant bool) {
	values := c.exprs(spec.Values)
	if len(spec.Values) == 0 {
		for range spec.Names {
			values = append(values, c.zero(c.typeOf(spec.Type)))
		}
	}
	c.checkCounts(len(spec.Names), len(values))
	for i, v := range values {
		if spec.Type != nil {
			v = c.as(v, c.typeOf(spec.Type))
		} else if !constant {
			v = c.defaulted(v)
		}
		c.declare(spec.Names[i].Name, v).constant = constant
	}
}

func (c *compiler) checkCounts(targets, values int) {
	if targets != values {
		c.fail("%d values are assigned to %d variables", values, targets)
	}
}

func (c *compiler) assignStmt(s *ast.AssignStmt) {
	values := c.exprs(s.Rhs)
	c.checkCounts(len(s.Lhs), len(values))
	for i, target := range s.Lhs {
		name, isName := target.(*ast.Ident)
		switch {
		case s.Tok == token.DEFINE && isName: // Unlike Go's, it never reuses a variable.
			c.declare(name.Name, c.defaulted(values[i]))
		case s.Tok == token.DEFINE || s.Tok == token.ASSIGN:
			c.assign(target, values[i])
		default:
			op := s.Tok - token.ADD_ASSIGN + token.ADD
			c.assign(target, c.binary(op, c.expr(target), values[i]))
		}
	}
}

func (c *compiler) incDecStmt(s *ast.IncDecStmt) {
	op := token.ADD
	if s.Tok == token.DEC {
		op = token.SUB
	}
	c.assign(s.X, c.binary(op, c.expr(s.X), untyped(untypedInt, 1)))
}

// assign stores in the active lanes. To assign to a part of a variable is to assign a changed copy to the whole.
func (c *compiler) assign(target ast.Expr, v value) {
	c.enter()
	defer c.leave()
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		c.assignVariable(target.Name, v)
	case *ast.SelectorExpr:
		whole := c.copyOf(c.expr(target.X))
		picks := c.swizzle(whole.typ, target.Sel.Name)
		for i, r := range c.as(v, vectorOf(whole.kind, len(picks))).refs {
			whole.refs[picks[i]] = r
		}
		c.assign(target.X, whole)
	case *ast.IndexExpr:
		whole := c.copyOf(c.expr(target.X))
		element, _ := whole.element()
		c.eachCandidate(whole.typ, c.expr(target.Index), func(first int, chosen Ref) {
			for i, r := range c.as(v, element).refs {
				whole.refs[first+i] = c.choose(chosen, r, whole.refs[first+i])
			}
		})
		c.assign(target.X, whole)
	default:
		c.fail("only a variable can be assigned to")
	}
}

func (c *compiler) assignVariable(name string, v value) {
	if name == "_" {
		return
	}
	target := c.local(name)
	if target == nil || target.constant {
		c.fail("%s cannot be assigned to", name)
	}
	v = c.as(v, target.typ)
	if c.active != target.lanes {
		v = c.merge(c.active, v, target.value)
	}
	target.value = v
}

func (c *compiler) copyOf(v value) value {
	v = c.defaulted(v)
	return c.build(v.typ, v.component)
}
