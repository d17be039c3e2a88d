package kagec

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
)

// The limits that bound the compiler's time and memory.
const (
	MaxIterations   = 4096    // Of all loops together, once unrolled.
	MaxInstructions = 1 << 16 // Before dead ones are removed.
	MaxArray        = 4096    // Scalars in an array.

	maxSteps = 1 << 20 // Expressions, statements and values evaluated.
	maxDepth = 512     // Expressions, statements and calls within one another.
)

// An Error says why source cannot be compiled.
type Error struct {
	File  string // Empty for the source that Compile takes.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Compile returns the program of a function, entry, that either of two texts declares. Neither has a package
// clause. The library is trusted, and can read the caller's texture with _texture(uv vec2) vec4. An error
// is an [*Error] that names a line of the source.
func Compile(library, source, entry string) (p *Program, err error) {
	u := newUnit()
	if err := cmp.Or(u.parse("library", library, inLibrary), u.parse("", source, inSource)); err != nil {
		return nil, err
	}
	d := u.own[entry]
	if d == nil || d.function == nil {
		return nil, &Error{"", 1, "there is no function " + entry}
	}
	defer catch(&err)
	return newCompiler(u).compile(d), nil
}

// A compiler makes one program.
type compiler struct {
	*unit
	builder
	*frame

	globals  map[*declaration]*value // The constants and uniforms met so far. Nil while one is evaluated.
	inlining map[*declaration]bool
	uniforms []Variable

	position                 token.Pos // Of the latest statement in the source.
	steps, depth, iterations int
}

func newCompiler(u *unit) *compiler {
	return &compiler{
		unit: u, builder: newBuilder(), frame: newFrame(inSource),
		globals: map[*declaration]*value{}, inlining: map[*declaration]bool{},
	}
}

// fail abandons the compilation. Whatever starts one defers catch.
func (c *compiler) fail(format string, args ...any) {
	at := c.files.PositionFor(c.position, false)
	panic(&Error{at.Filename, max(at.Line-1, 1), fmt.Sprintf(format, args...)})
}

func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}

// locate makes a node the place of any error, if it is in the source.
func (c *compiler) locate(node ast.Node) {
	if c.origin == inSource {
		c.position = node.Pos()
	}
}

// spend counts work against the limits.
func (c *compiler) spend(steps int) {
	c.steps += steps
	if len(c.code) > MaxInstructions {
		c.fail("it takes more than %d operations, once calls are inlined and loops unrolled", MaxInstructions)
	}
	if c.steps > maxSteps {
		c.fail("it is too long, once calls are inlined and loops unrolled")
	}
}

// enter and leave bracket the evaluation of a node.
func (c *compiler) enter() {
	c.spend(1)
	c.depth++
	if c.depth > maxDepth {
		c.fail("it is nested more than %d deep", maxDepth)
	}
}

func (c *compiler) leave() { c.depth-- }

// input returns a value whose components are parameters or uniforms, numbered from first.
func (c *compiler) input(op Op, t typ, first int) value {
	return c.build(t, func(i int) Ref { return c.intern(Instruction{Op: op, Kind: t.kind, Imm: int32(first + i)}) })
}

// compile returns a function's program.
func (c *compiler) compile(d *declaration) *Program {
	c.locate(d.name)
	var args []value
	components := 0
	for _, param := range fieldsOf(d.function.Type.Params) {
		arg := c.input(Param, c.typeOf(param.typ), components)
		args = append(args, arg)
		components += len(arg.refs)
	}
	var results []Ref
	for _, result := range c.inline(d, args) {
		results = append(results, result.refs...)
	}
	p := prune(c.code, results)
	p.Uniforms = c.uniforms
	return p
}
