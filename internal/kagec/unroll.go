package kagec

import (
	"cmp"
	"go/ast"
	"go/token"
)

// A loop records the lanes that have jumped out of its body.
type loop struct {
	broken, continued Ref
	jumps             int // Statements of either kind met so far.
}

func (l *loop) jumpsSoFar() int {
	if l == nil {
		return 0
	}
	return l.jumps
}

// unroll runs a body for as long as next, which sets the loop's variables, says that there is an iteration.
func (c *compiler) unroll(s ast.Stmt, body *ast.BlockStmt, next func(iteration int) bool) {
	outer, before := c.loop, c.active
	c.loop = &loop{broken: never}
	for i := 0; c.active != never && next(i); i++ {
		if c.origin != inPrelude {
			c.iterations++
		}
		if c.iterations > MaxIterations {
			c.fail("loops unroll to more than %d iterations", MaxIterations)
		}
		start, broken := c.active, c.loop.broken
		c.loop.continued = never
		c.block(body.List)
		c.rejoin(c.active, c.loop.continued, start, c.loop.broken == broken)
		c.locate(s)
	}
	c.rejoin(c.active, c.loop.broken, before, true)
	c.loop = outer
}

func (c *compiler) forStmt(s *ast.ForStmt) {
	c.openScope()
	defer c.closeScope()
	c.stmt(s.Init)
	c.unroll(s, s.Body, func(iteration int) bool {
		if iteration > 0 {
			for _, counter := range c.scope.variables {
				counter.lanes = c.active // Lanes that have left do not hold it back, so it stays a constant.
			}
			c.stmt(s.Post)
		}
		more := c.condition(c.expr(s.Cond))
		if !c.isConst(more) {
			c.fail("a loop's count must be a constant")
		}
		return more == always
	})
}

// rangeStmt ranges over a constant or an array. Kage makes a plain loop of it, so unlike in Go, the body
// can change the counter and the elements to come.
func (c *compiler) rangeStmt(s *ast.RangeStmt) {
	c.openScope()
	defer c.closeScope()
	over := cmp.Or(c.local(nameOf(s.X)), &variable{value: c.expr(s.X)})
	count := over.length
	if !over.isArray {
		count = c.constantInt(over.value)
	}
	counter := c.declare(nameOf(s.Key), c.zero(scalarOf(Int)))
	c.unroll(s, s.Body, func(iteration int) bool {
		counter.lanes = c.active
		if iteration > 0 {
			counter.value = c.binary(token.ADD, counter.value, untyped(untypedInt, 1))
		}
		if s.Value != nil {
			c.declare(nameOf(s.Value), c.index(over.value, counter.value))
		}
		return c.constantInt(counter.value) < count
	})
}

func nameOf(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok {
		return name.Name
	}
	return "_"
}

func (c *compiler) branchStmt(s *ast.BranchStmt) {
	switch {
	case c.loop == nil || s.Label != nil || s.Tok != token.BREAK && s.Tok != token.CONTINUE:
		c.fail("Kage has no such %v", s.Tok)
	case s.Tok == token.BREAK:
		c.loop.broken = c.emit(Or, c.loop.broken, c.active)
	default:
		c.loop.continued = c.emit(Or, c.loop.continued, c.active)
	}
	c.loop.jumps++
	c.active = never
}
