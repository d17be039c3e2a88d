// Package lane is the language in which kernels are described: eight lanes at a time, one vertex,
// triangle or pixel to a lane.
//
// A description is an ordinary Go function over these types, named somethingKernel and marked
// //lane:kernel. Run as it stands it is slow, and is the reference for the tests. The generator in
// internal/kernelgen compiles it to AVX2, NEON, WebAssembly SIMD and scalar Go, and declares a function
// named something that runs the best of them. No form fuses a multiply with an add, so all give the same
// bits, but for the sign of a zero and the payload of a NaN.
//
// The operations in float.go, int.go, mask.go and memory.go are primitives, which the generator knows by
// name. Everything else that a description calls is inlined, so it must keep to the same subset of Go:
//
//   - Parameters are pointers, slices, ints and bools, and the result is one int or none. What they point to
//     holds no pointer and no int, so its layout is the same on every processor.
//   - Control flow is if, switch and for, on scalars. A constant condition costs nothing, and a range over a
//     constant is unrolled. There is no break or continue, and a return must not depend on data.
//   - Both sides of && and || are evaluated, except by && in a loop's condition.
//   - Locals live in registers. They may be structs, arrays with constant indices, and closures, but a closure
//     may not assign to them, and they have no address.
//   - Scalar integers do not wrap, and are divided only by constant powers of two, and only if not negative.
//   - Memory is read where the description reads it, so copy what a loop needs to a local first. Arithmetic
//     that does not depend on a loop is hoisted out of it.
//   - What is stored through one parameter is not read back through another.
//   - Nothing is bounds-checked. An index that comes from a float must be clamped.
//   - What was stored as a vector may be read back lane by lane only after the next branch or loop.
package lane

//go:generate go run -C ../kernelgen .

// Count is the number of lanes.
const Count = 8

// Width returns how many lanes the processor does at once: 8, 4 or 1. It is a constant in a generated
// kernel, which may use it to choose between ways that give the same result.
func Width() int { return Count }

// each is a lane-wise operation on two vectors.
func each[T, R float32 | int32 | bool](a, b [Count]T, op func(a, b T) R) (r [Count]R) {
	for i := range r {
		r[i] = op(a[i], b[i])
	}
	return r
}

// mapped is a lane-wise operation on one.
func mapped[T, R float32 | int32 | bool](a [Count]T, op func(a T) R) (r [Count]R) {
	for i := range r {
		r[i] = op(a[i])
	}
	return r
}
