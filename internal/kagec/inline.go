package kagec

import "go/ast"

// A frame is the state of one inlined call. Functions are pure, so each runs in all lanes.
type frame struct {
	scope   *scope
	origin  origin
	genType typ // The prelude's name, from GLSL, for the type of the first argument.

	active   Ref   // The lanes that reach this statement. It may also hold in some that have returned.
	returned Ref   // The lanes that have their results.
	loop     *loop // The innermost, or nil.

	results      []value
	namedResults []*variable
}

func newFrame(from origin) *frame {
	return &frame{scope: &scope{}, origin: from, active: always, returned: never}
}

// A field is a parameter or a result.
type field struct {
	name string // Empty if it has none.
	typ  ast.Expr
}

func fieldsOf(list *ast.FieldList) (fields []field) {
	if list == nil {
		return nil
	}
	for _, group := range list.List {
		if len(group.Names) == 0 {
			fields = append(fields, field{"", group.Type})
		}
		for _, name := range group.Names {
			fields = append(fields, field{name.Name, group.Type})
		}
	}
	return fields
}

func (c *compiler) call(e *ast.CallExpr) []value {
	callee, ok := ast.Unparen(e.Fun).(*ast.Ident)
	if !ok {
		c.fail("only a function can be called")
	}
	args := c.exprs(e.Args)
	d := c.declared(callee.Name)
	switch {
	case d == nil:
		return []value{c.builtIn(callee.Name, args)}
	case d.function == nil:
		c.fail("%s is not a function", callee)
	case d.origin == inPrelude:
		return []value{c.applyPrelude(d, args)}
	}
	return c.inline(d, args)
}

// inline evaluates a function's body in a new frame.
func (c *compiler) inline(d *declaration, args []value) []value {
	params := fieldsOf(d.function.Type.Params)
	switch {
	case c.inlining[d]:
		c.fail("%s calls itself", d.name)
	case len(args) != len(params):
		c.fail("%s takes %d arguments, not %d", d.name, len(params), len(args))
	}
	caller, callSite := c.frame, c.position
	c.frame = newFrame(d.origin)
	c.inlining[d] = true
	c.locate(d.name)
	if d.function.Body == nil {
		c.fail("%s has no body", d.name)
	}
	if len(args) > 0 {
		c.genType = vectorOf(Float, args[0].rows)
	}
	for i, param := range params {
		c.declare(param.name, c.as(args[i], c.typeOf(param.typ)))
	}
	c.declareResults(d.function.Type.Results)

	c.block(d.function.Body.List)

	results := c.results
	c.inlining[d] = false
	c.frame, c.position = caller, callSite
	return results
}

func (c *compiler) declareResults(list *ast.FieldList) {
	for _, result := range fieldsOf(list) {
		zero := c.zero(c.typeOf(result.typ))
		c.results = append(c.results, zero)
		if result.name != "" {
			c.namedResults = append(c.namedResults, c.declare(result.name, zero))
		}
	}
}

// returnStmt gives results to the lanes that have none yet. A later return replaces them in those lanes
// that do not take this one.
func (c *compiler) returnStmt(s *ast.ReturnStmt) {
	values := c.exprs(s.Results)
	if len(s.Results) == 0 {
		for _, named := range c.namedResults {
			values = append(values, named.value)
		}
	}
	if len(values) != len(c.results) {
		c.fail("%d values are returned where %d are needed", len(values), len(c.results))
	}
	for i, earlier := range c.results {
		c.results[i] = c.merge(c.returned, earlier, c.as(values[i], earlier.typ))
	}
	c.returned = c.emit(Or, c.returned, c.active)
	c.active = never
}
