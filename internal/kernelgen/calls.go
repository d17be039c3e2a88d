package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
)

// A frame is one inlined call. The front end is a partial evaluator: it runs a description, does at once
// whatever is constant, and leaves instructions for the rest.
type frame struct {
	*source
	*builder
	locals map[types.Object]value

	start    token.Pos // Of a function literal.
	base     *scope    // That of the call.
	results  []types.Object
	returned *value
}

// A kernel is a description compiled for one target.
type kernel struct {
	name      string // Without the suffix.
	signature *types.Signature
	code      []*instr
}

// compile turns a description into instructions. Each parameter has its place in Go's stack frame for its imm.
func (s *source) compile(function *types.Func, t *target) kernel {
	f := &frame{source: s, builder: newBuilder(t)}
	var args []value
	var offset int64
	parameter := func(name string, k kind, size int64) value {
		offset = (offset+size-1)/size*size + size
		return leaf(f.emit(&instr{op: opParam, kind: k, name: name, imm: offset - size, extra: size}))
	}
	for p := range function.Signature().Params().Variables() {
		if k := kindOf(p.Type()); k == scalar || k == pointer {
			args = append(args, parameter(p.Name(), k, types.SizesFor("gc", "amd64").Sizeof(p.Type())))
			continue
		}
		args = append(args, value{parts: []value{parameter(p.Name()+"_base", pointer, 8), parameter(p.Name()+"_len", scalar, 8)}})
		offset += 8
	}
	end := &instr{op: opReturn, imm: offset, extra: offset} // Where the result goes, and the size of the frame.
	if result := f.inline(f.declared(function), args); result.instr != nil {
		end.args = []*instr{result.instr}
		end.imm = (offset + 7) &^ 7
		end.extra = end.imm + 8
	}
	f.emit(end)
	name := function.Name()
	return kernel{name[:len(name)-len(kernelSuffix)], function.Signature(), sink(eliminateDeadCode(f.current.code))}
}

func (f *frame) declared(function *types.Func) *closure {
	declaration := f.functions[function.Origin()]
	if declaration == nil {
		fail("a kernel cannot call %s", function.FullName())
	}
	return &closure{receiver: declaration.Recv, syntax: declaration.Type, body: declaration.Body}
}

func (f *frame) call(e *ast.CallExpr) value {
	if f.info.Types[e.Fun].IsType() {
		return f.convert(f.place(e.Args[0]), f.typeOf(e))
	}
	callee, args := f.callee(e.Fun)
	if builtin, ok := callee.(*types.Builtin); ok {
		return leaf(f.builtin(builtin.Name(), e.Args))
	}
	for _, arg := range e.Args {
		v := f.eval(arg)
		if _, several := f.typeOf(arg).(*types.Tuple); several {
			args = append(args, v.parts...)
		} else {
			args = append(args, v)
		}
	}
	function, declared := callee.(*types.Func)
	if !declared {
		return f.inline(f.eval(e.Fun).fn, args)
	}
	if result, ok := f.primitive(function, args); ok {
		return result
	}
	return f.inline(f.declared(function), args)
}

// callee returns what a call names, if anything, and the receiver if that is a method.
func (f *frame) callee(e ast.Expr) (types.Object, []value) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return f.info.Uses[e], nil
	case *ast.SelectorExpr:
		selection := f.info.Selections[e]
		if selection == nil || selection.Kind() != types.MethodVal {
			return f.info.Uses[e.Sel], nil
		}
		path := selection.Index()
		receiver := f.place(e.X).follow(path[:len(path)-1]).followed()
		if kindOf(selection.Obj().(*types.Func).Signature().Recv().Type()) == pointer {
			return selection.Obj(), []value{receiver.addressed()}
		}
		return selection.Obj(), []value{f.read(receiver)}
	}
	return nil, nil
}

func (f *frame) builtin(name string, args []ast.Expr) *instr {
	if name == "len" {
		return f.length(f.place(args[0]))
	}
	if name != "min" && name != "max" || len(args) != 2 || kindOf(f.typeOf(args[0])) != scalar {
		fail("a kernel's built-in functions are len, and min and max of two integers")
	}
	return f.pure(op(name), scalar, f.eval(args[0]).instr, f.eval(args[1]).instr)
}

// inline runs a function's body on its arguments, of which the first may be a receiver.
func (f *frame) inline(c *closure, args []value) value {
	callee := &frame{source: f.source, builder: f.builder, locals: map[types.Object]value{}, base: f.current}
	if c.frame != nil {
		callee.start = c.syntax.Pos()
		callee.locals = maps.Clone(c.frame.locals)
	}
	for i, object := range append(f.objects(c.receiver), f.objects(c.syntax.Params)...) {
		callee.locals[object] = args[i]
	}
	callee.results = f.objects(c.syntax.Results)
	for _, object := range callee.results {
		if object != nil {
			callee.locals[object] = f.zero(object.Type())
		}
	}
	callee.run(c.body.List)
	if callee.returned == nil {
		return value{}
	}
	return *callee.returned
}

// objects lists parameters or results, with nil for those that have no name.
func (f *frame) objects(list *ast.FieldList) (objects []types.Object) {
	for i := 0; list != nil && i < len(list.List); i++ {
		if len(list.List[i].Names) == 0 {
			objects = append(objects, nil)
		}
		for _, name := range list.List[i].Names {
			objects = append(objects, f.info.Defs[name])
		}
	}
	return objects
}
