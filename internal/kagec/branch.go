package kagec

import "go/ast"

// block runs statements in a scope of their own, for as long as any lane may reach them.
func (c *compiler) block(list []ast.Stmt) {
	c.openScope()
	defer c.closeScope()
	for _, s := range list {
		if c.active == never {
			return
		}
		c.stmt(s)
	}
}

func (c *compiler) stmt(s ast.Stmt) {
	if s == nil {
		return
	}
	c.locate(s)
	c.enter()
	defer c.leave()
	switch s := s.(type) {
	case *ast.AssignStmt:
		c.assignStmt(s)
	case *ast.EmptyStmt:
	case *ast.IncDecStmt:
		c.incDecStmt(s)
	case *ast.DeclStmt:
		c.declStmt(s.Decl.(*ast.GenDecl))
	case *ast.ExprStmt:
		c.exprs([]ast.Expr{s.X})
	case *ast.BlockStmt:
		c.block(s.List)
	case *ast.IfStmt:
		c.ifStmt(s)
	case *ast.ForStmt:
		c.forStmt(s)
	case *ast.RangeStmt:
		c.rangeStmt(s)
	case *ast.BranchStmt:
		c.branchStmt(s)
	case *ast.ReturnStmt:
		c.returnStmt(s)
	case *ast.SwitchStmt:
		c.fail("Kage has no switch")
	default:
		c.fail("Kage has no such statement")
	}
}

// ifStmt runs both arms, each with the lanes that take it.
func (c *compiler) ifStmt(s *ast.IfStmt) {
	c.openScope()
	defer c.closeScope()
	c.stmt(s.Init)
	condition := c.condition(c.expr(s.Cond))
	before, jumps := c.active, c.loop.jumpsSoFar()
	afterThen := c.arm(c.emit(And, before, condition), s.Body)
	afterElse := c.arm(c.emit(AndNot, before, condition), s.Else)
	c.rejoin(afterThen, afterElse, before, c.loop.jumpsSoFar() == jumps)
}

// arm runs a statement in some lanes, and returns those that come to its end.
func (c *compiler) arm(lanes Ref, s ast.Stmt) Ref {
	c.active = lanes
	if lanes != never {
		c.stmt(s)
	}
	return c.active
}

// rejoin activates the lanes of two paths. If only returns have taken lanes from those that set out, it
// uses their mask, which costs nothing: what a lane assigns after it has returned does not matter.
func (c *compiler) rejoin(first, second, setOut Ref, onlyReturns bool) {
	if onlyReturns && (first != never || second != never) {
		c.active = setOut
	} else {
		c.active = c.emit(Or, first, second)
	}
}

// merge returns x where a mask holds, and y elsewhere.
func (c *compiler) merge(mask Ref, x, y value) value {
	return c.build(x.typ, func(i int) Ref { return c.choose(mask, x.refs[i], y.refs[i]) })
}
