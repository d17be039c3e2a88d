// Package kagec compiles Kage, Ebitengine's shading language, for the CPU. The result is a [Program]: a
// straight run of package lane's operations, with a pixel or a vertex in each lane.
//
// The compiler is a partial evaluator. It runs a function once, on values whose components are the results
// of instructions, and the instructions that it meets on the way are the program. Each pass has a file:
//
//	parse.go      finds the declarations, with go/parser
//	types.go      types values, and splits them into scalars
//	expr.go       evaluates names, swizzles and indices
//	operators.go  evaluates operators
//	inline.go     inlines calls
//	builtins.go   has the constructors and the primitives; prelude.kage has the other built-in functions
//	assign.go     keeps variables in static single-assignment form
//	branch.go     turns branches into selects (if-conversion)
//	unroll.go     unrolls loops
//	fold.go       folds constants and identities, and shares common subexpressions (value numbering)
//	evaluate.go   gives each operation its meaning, for folding
//	prune.go      eliminates dead code
//	gosource.go   prints programs as Go
//
// Only what the compiled function reaches is looked at. The compiler refuses what it can give no meaning,
// but it is no validator: it takes some source that Ebitengine does not.
package kagec
