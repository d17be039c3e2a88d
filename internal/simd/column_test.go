package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAVX2OperationsMatchGoAndStayInTheirWidth(t *testing.T) {
	if !AVX2() {
		t.Skip("no AVX2 kernels to compare with Go in this build or on this processor")
	}
	r := rand.New(rand.NewPCG(1, 2))
	awkward := []float32{0, 1, -1, 1e30, 1e-40, float32(math.Inf(1)), float32(math.NaN())}
	same := func(a, b float32) bool { return a == b || math.IsNaN(float64(a)) && math.IsNaN(float64(b)) }
	for round := range 400 {
		var columns [4]Column
		for i := range 4 * len(Column{}) {
			columns[i%4][i/4] = float32(r.NormFloat64())
			if r.IntN(4) == 0 {
				columns[i%4][i/4] = awkward[r.IntN(len(awkward))]
			}
		}
		op, w, got, want := operation(round)%(opAtLeast+1), Width(8+8*r.IntN(ColumnLength/8)), columns[3], columns[3]
		run(op, &operands{&got, &columns[0], &columns[1], &columns[2], -0.3, 0.7}, w)
		runGo(op, &operands{&want, &columns[0], &columns[1], &columns[2], -0.3, 0.7}, w)
		if !slices.EqualFunc(got[:], want[:], same) {
			t.Fatalf("operation %d differs at a width of %d", op, w)
		}
	}
}
