// Package lanetest holds generated kernels against a plain run of their descriptions.
package lanetest

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/simd"
)

// A Kernel is three functions of one signature. The generator lists each package's.
type Kernel struct {
	Name        string
	Description any
	Go          any // The scalar form.
	Best        any // The vector form, where there is one.
}

// Arguments makes one seed's arguments for a kernel.
type Arguments func(seed uint64) []any

// Check runs every form of every kernel on copies of its arguments, for so many seeds. All must leave the same memory and
// give the same result. A kernel with no arguments listed is a failure.
func Check(t *testing.T, kernels []Kernel, arguments map[string]Arguments, seeds uint64) {
	for _, k := range kernels {
		if arguments[k.Name] == nil {
			t.Errorf("the kernel %s has no test", k.Name)
			continue
		}
		t.Run(k.Name+"/Go", func(t *testing.T) { Compare(t, k.Description, k.Go, arguments[k.Name], seeds) })
		t.Run(k.Name+"/SIMD", func(t *testing.T) {
			if !simd.Enabled {
				t.Skip("this build or this processor has no vector kernels")
			}
			Compare(t, k.Description, k.Best, arguments[k.Name], seeds)
		})
	}
}

// Compare is Check for two functions.
func Compare(t *testing.T, reference, other any, arguments Arguments, seeds uint64) {
	t.Helper()
	changed := false
	for seed := range seeds {
		given := arguments(seed)
		want, got := run(reference, given), run(other, given)
		for i := range want {
			if difference := differ(got[i], want[i]); difference != "" {
				t.Fatalf("seed %d: value %d%s", seed, i, difference)
			}
			changed = changed || i < len(given) && differ(want[i], reflect.ValueOf(given[i])) != ""
		}
	}
	if !changed {
		t.Error("the kernel wrote nothing new for any seed")
	}
}

// run calls a function on copies of some arguments, and returns those and its results.
func run(function any, given []any) (values []reflect.Value) {
	for _, arg := range given {
		values = append(values, clone(reflect.ValueOf(arg)))
	}
	return append(values, reflect.ValueOf(function).Call(values)...)
}

// clone copies what a pointer or a slice refers to. A slice gets spare items, which show a write past its end.
func clone(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Pointer:
		c := reflect.New(v.Type().Elem())
		c.Elem().Set(v.Elem())
		return c
	case reflect.Slice:
		c := reflect.MakeSlice(v.Type(), v.Len(), v.Len()+8)
		reflect.Copy(c, v)
		return c
	}
	return v
}

// differ describes the first difference between two values, or returns "". All NaNs are alike, and so are both zeros.
func differ(got, want reflect.Value) string {
	if got.CanAddr() && bytes.Equal(memory(got), memory(want)) {
		return ""
	}
	switch got.Kind() {
	case reflect.Pointer:
		return differ(got.Elem(), want.Elem())
	case reflect.Struct:
		for i := range got.NumField() {
			if d := differ(got.Field(i), want.Field(i)); d != "" {
				return "." + got.Type().Field(i).Name + d
			}
		}
	case reflect.Slice, reflect.Array:
		n := min(got.Cap(), want.Cap())
		if got.Kind() == reflect.Slice {
			got, want = got.Slice(0, n), want.Slice(0, n)
		}
		for i := range n {
			if d := differ(got.Index(i), want.Index(i)); d != "" {
				return fmt.Sprintf("[%d]%s", i, d)
			}
		}
	default:
		if !got.Equal(want) && (!got.CanFloat() || !math.IsNaN(got.Float()) || !math.IsNaN(want.Float())) {
			return fmt.Sprintf(" is %v, want %v", got, want)
		}
	}
	return ""
}

func memory(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

// A Source makes test values. For every fourth seed, a few are as awkward as floats get.
type Source struct {
	*rand.Rand
	Awkward bool
}

// NewSource returns the source for a seed.
func NewSource(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 7)), seed%4 == 3} }

// Between returns a number in a range, unless it is awkward.
func (s Source) Between(low, high float32) float32 {
	if s.Awkward && s.IntN(40) == 0 {
		return []float32{0, 3e9, 1e30, -1e30, 1e-40, float32(math.Inf(1)), float32(math.NaN())}[s.IntN(7)]
	}
	return low + (high-low)*s.Float32()
}

// Bool tosses a coin.
func (s Source) Bool() bool { return s.IntN(2) == 0 }

// Fill sets every float32 of a value that holds no pointers to a number in a range, and every vector of integers to any bits.
func Fill[T any](s Source, v *T, low, high float32) *T {
	s.fill(reflect.ValueOf(v).Elem(), low, high)
	return v
}

func (s Source) fill(v reflect.Value, low, high float32) {
	switch {
	case v.Kind() == reflect.Float32:
		*(*float32)(v.Addr().UnsafePointer()) = s.Between(low, high)
	case v.Type() == reflect.TypeFor[lane.Int]():
		for i := range memory(v) {
			memory(v)[i] = uint8(s.Uint32())
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			s.fill(v.Field(i), low, high)
		}
	case v.Kind() == reflect.Array || v.Kind() == reflect.Slice:
		for i := range v.Len() {
			s.fill(v.Index(i), low, high)
		}
	}
}
