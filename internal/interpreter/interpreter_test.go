package interpreter

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/kagec"
)

const library = "func texture(uv vec2) vec4 { return _texture(uv) }"

// schedule compiles a source's function f.
func schedule(t testing.TB, source string) *Program {
	t.Helper()
	p, err := kagec.Compile(library, source, "f")
	if err != nil {
		t.Fatal(err)
	}
	return Schedule(p)
}

// ramp is a texture whose channels are u, v, u + v and 1.
type ramp struct {
	texel [4]Column
	reads int
}

func (r *ramp) Sample(u, v *Column) [4]*Column {
	r.reads++
	for i := range u {
		for k := range u[i] {
			for channel, x := range [...]float32{u[i][k], v[i][k], u[i][k] + v[i][k], 1} {
				r.texel[channel][i][k] = x
			}
		}
	}
	clear(u[:])
	return [4]*Column{&r.texel[0], &r.texel[1], &r.texel[2], &r.texel[3]}
}

func columnOf(value func(pixel int) float32) *Column {
	var c Column
	for i := range c {
		for k := range c[i] {
			c[i][k] = value(8*i + k)
		}
	}
	return &c
}

// threes gives every uniform the value 3.
func threes(_ string, bits []int32) {
	for i := range bits {
		bits[i] = int32(math.Float32bits(3))
	}
}

// run returns the results of a function of two floats, for each pixel of a column.
func run(p *Program, x, y *Column, texture Texture) []*Column {
	var m Machine
	m.Load(p, threes)
	results := make([]*Column, len(p.results))
	for i := range results {
		results[i] = new(Column)
	}
	m.Run(len(x), []*Column{x, y}, results, texture)
	return results
}

// wantFunction holds a body against Go, on arguments that are drawn at random.
func wantFunction(t *testing.T, body string, tolerance float64, draw func(*rand.Rand) float64, want func(x, y float64) float64) {
	t.Helper()
	p := schedule(t, "var U float\nfunc f(x, y float) float {\n"+body+"\n}")
	random := rand.New(rand.NewPCG(1, 2))
	next := func(int) float32 { return float32(draw(random)) }
	for range 4 {
		xs, ys := columnOf(next), columnOf(next)
		results := run(p, xs, ys, &ramp{})[0]
		for i := range 8 * len(xs) {
			x, y, got := float64(xs[i/8][i%8]), float64(ys[i/8][i%8]), float64(results[i/8][i%8])
			if want := want(x, y); !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
				t.Errorf("with x = %v and y = %v, %s\ngives %v, want %v", x, y, body, got, want)
				return
			}
		}
	}
}

// between draws from a range, and often draws its ends and its middle.
func between(low, high float64) func(*rand.Rand) float64 {
	return func(r *rand.Rand) float64 {
		if r.IntN(8) == 0 {
			return low + (high-low)*float64(r.IntN(3))/2
		}
		return low + (high-low)*r.Float64()
	}
}

func ofX(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

func TestTheBuiltInFunctionsAreGoodToAMillionth(t *testing.T) {
	anySize := func(r *rand.Rand) float64 { return math.Exp2(200*r.Float64() - 100) }
	for _, test := range []struct {
		call string
		draw func(*rand.Rand) float64
		want func(x, y float64) float64
	}{
		{"sin(x)", between(-1000, 1000), ofX(math.Sin)},
		{"cos(x)", between(-1000, 1000), ofX(math.Cos)},
		{"tan(x)", between(-1.3, 1.3), ofX(math.Tan)},
		{"asin(x)", between(-1, 1), ofX(math.Asin)},
		{"acos(x)", between(-1, 1), ofX(math.Acos)},
		{"atan(x)", between(-9, 9), ofX(math.Atan)},
		{"atan2(x, y)", between(-2, 2), math.Atan2},
		{"exp2(x)", between(-130, 127.5), ofX(math.Exp2)},
		{"exp(x)", between(-6, 6), ofX(math.Exp)},
		{"log2(x)", anySize, ofX(math.Log2)},
		{"log(x)", anySize, ofX(math.Log)},
		{"pow(x, y+0.01)", between(0, 3), func(x, y float64) float64 { return math.Pow(x, y+0.01) }},
		{"pow(x, 5)", between(-3, 3), func(x, _ float64) float64 { return math.Pow(x, 5) }},
		{"inversesqrt(x)", anySize, func(x, _ float64) float64 { return 1 / math.Sqrt(x) }},
		{"ceil(x) + abs(y)", between(-3, 3), func(x, y float64) float64 { return math.Ceil(x) + math.Abs(y) }},
		{"sign(x) * abs(x)", between(-3, 3), func(x, _ float64) float64 { return x }},
		{"mod(floor(x)*41, 41)", between(-99, 99), func(_, _ float64) float64 { return 0 }},
		{"mod(x, -2)", between(0.1, 1.9), func(x, _ float64) float64 { return x - 2 }},
		{"smoothstep(2, 0, x)", between(0, 2), func(x, _ float64) float64 { return 1 - x*x*(3-x)/4 }},
		{"distance(vec2(x, 1), vec2(1, y))", between(-3, 3), func(x, y float64) float64 { return math.Hypot(x-1, y-1) }},
		{"cross(vec3(x, 0, 0), vec3(0, y, 0)).z", between(-3, 3), func(x, y float64) float64 { return x * y }},
		{"reflect(vec2(x, y), vec2(0, 1)).y", between(-3, 3), func(_, y float64) float64 { return -y }},
		{"faceforward(x, y, 1)", between(1, 3), func(x, _ float64) float64 { return -x }},
		{"refract(vec2(sin(x), -cos(x)), vec2(0, 1), 0.5).x", between(0, 1), func(x, _ float64) float64 { return math.Sin(x) / 2 }},
		{"length(refract(vec2(sin(x), -cos(x)), vec2(0, 1), 2))", between(0.6, 1), func(_, _ float64) float64 { return 0 }},
	} {
		wantFunction(t, "return "+test.call, 1e-6, test.draw, test.want)
	}
}

func TestIntegersHaveAll32Bits(t *testing.T) {
	anySize := func(r *rand.Rand) float64 { return float64(max(r.Int32()>>r.IntN(31), 1)) * (r.Float64()*2 - 1) }
	for expression, want := range map[string]func(a, b int32) int32{
		"a / b":                     func(a, b int32) int32 { return a / b },
		"a % b":                     func(a, b int32) int32 { return a % b },
		"a * b / b":                 func(a, b int32) int32 { return a * b / b },
		"(a + 1) % 289":             func(a, _ int32) int32 { return (a + 1) % 289 },
		"(-1 << 31) / (b & -2 | 2)": func(_, b int32) int32 { return math.MinInt32 / (b&-2 | 2) },
		"a<<(b&31) ^ a>>(b>>1&31)":  func(a, b int32) int32 { return a<<(b&31) ^ a>>(b>>1&31) },
		"a<<13 - b>>23 + a>>8":      func(a, b int32) int32 { return a<<13 - b>>23 + a>>8 },
		"^a &^ b | 5":               func(a, b int32) int32 { return ^a&^b | 5 },
		"clamp(a, -9, abs(b))":      func(a, b int32) int32 { return min(max(a, -9), max(b, -b)) },
	} {
		body := "a, b := int(x), int(y)|1\nn := " + expression + "\nreturn float(n&0xffff + 3*(n>>16))"
		wantFunction(t, body, 0, anySize, func(x, y float64) float64 {
			n := want(int32(x), int32(y)|1)
			return float64(n&0xffff + 3*(n>>16))
		})
	}
}

func TestEachLaneTakesItsOwnPath(t *testing.T) {
	body := `
	sum := 0.0
	for i := 0; i < 4; i++ {
		if float(i) == x {
			continue
		}
		for j := range 3 {
			if float(i+j) > y+2 {
				break
			} else if d := x - y; d == 2 && j == 1 || d == -3 {
				return -sum
			} else if j != int(y) {
				sum += 10
				continue
			}
			sum += 100
		}
		if sum >= 150 {
			if x < 2 {
				break
			}
			sum *= 2
		}
		sum++
	}
	return sum`
	wantFunction(t, body, 0, func(r *rand.Rand) float64 { return float64(r.IntN(6) - 1) }, func(x, y float64) (sum float64) {
		for i := 0.0; i < 4; i++ {
			if i == x {
				continue
			}
			for j := 0.0; j < 3 && i+j <= y+2; j++ {
				switch {
				case x-y == 2 && j == 1 || x-y == -3:
					return -sum
				case j != y:
					sum += 10
				default:
					sum += 100
				}
			}
			if sum >= 150 && x < 2 {
				break
			} else if sum >= 150 {
				sum *= 2
			}
			sum++
		}
		return sum
	})
}

// randomBlock returns statements on the floats x and y and the int n, with branches and loops to some depth.
func randomBlock(r *rand.Rand, depth int, inLoop bool) (block string) {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	condition := func() string {
		return pick("x < y", "n&1 == 0", "!(x >= 1)", "y != 2 && n < 9", "x == 0 || y > 1", "(x < 2) == (y < 2)", "true")
	}
	for range 1 + r.IntN(3) {
		switch kind := r.IntN(5); {
		case depth > 0 && kind < 2:
			block += fmt.Sprintf("if %s {%s} else {%s};", condition(), randomBlock(r, depth-1, inLoop), pick("", randomBlock(r, depth-1, inLoop)))
		case depth > 0 && kind == 2:
			block += pick("for i := range 3", "for i := 2; i > 0; i--") + "{ n += i;" + randomBlock(r, depth-1, true) + "};"
		default:
			block += pick("x++;", "x, y = y, x;", "n = n*3%17 + 1;", "y -= x;", "y := y + 1; n += int(y);")
		}
	}
	if inLoop {
		return block + pick("", "", "", "break", "continue", "return x + 7")
	}
	return block + pick("", "", "", "", "return y - float(n)")
}

// With constant arguments, the compiler follows one path and needs no mask.
func TestSelectsGiveWhatBranchesWould(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	xs := columnOf(func(pixel int) float32 { return float32(pixel % 4) })
	ys := columnOf(func(pixel int) float32 { return float32(pixel / 4 % 4) })
	for range 150 {
		g := "\nfunc g(x, y float) float { n := 0; {" + randomBlock(random, 4, false) + "}; return x + 10*y + 100*float(n) }"
		got := run(schedule(t, "func f(x, y float) float { return g(x, y) }"+g), xs, ys, nil)[0]
		want := run(schedule(t, "func f() (r [16]float) { for i := range r { r[i] = g(float(i%4), float(i/4)) }; return }"+g), nil, nil, nil)
		for pixel := range want {
			if got, want := got[pixel/8][pixel%8], want[pixel][0][0]; got != want {
				t.Fatalf("pixel %d is %v, want %v, of%s", pixel, got, want, g)
			}
		}
	}
}

func TestAnIndexCanDifferFromLaneToLane(t *testing.T) {
	body := `
	a := [...]vec2{vec2(1, 2), vec2(3, 4), vec2(5, 6)}
	a[int(x)].y = U * 10
	m := mat3(1, 2, 3, 4, 5, 6, 7, 8, 9)
	m[int(y)][int(x)] = 0
	return a[int(y)].y + 100*m[1][int(x)]`
	wantFunction(t, body, 0, func(r *rand.Rand) float64 { return float64(r.IntN(3)) }, func(x, y float64) float64 {
		a := [...]float64{2, 4, 6}
		a[int(x)] = 30
		m := [3][3]float64{1: {4, 5, 6}}
		m[int(y)][int(x)] = 0
		return a[int(y)] + 100*m[1][int(x)]
	})
}

func TestDerivativesAreTakenWithinQuads(t *testing.T) {
	p := schedule(t, "var U float\nfunc f(x, y float) (float, float, float) { return dfdx(x*x*y), dfdy(x*y), fwidth(U) }")
	x := columnOf(func(pixel int) float32 { return float32(pixel % 4) })
	y := columnOf(func(pixel int) float32 { return float32(1 + pixel/4%2) })
	results := run(p, x, y, nil)
	for i, want := range [][8]float32{{1, 1, 5, 5, 2, 2, 10, 10}, {0, 1, 2, 3, 0, 1, 2, 3}, {}} {
		if got := results[i][31]; got != want {
			t.Errorf("result %d is %v, want %v", i, got, want)
		}
	}
}

func TestATextureIsReadOnceForAllItsChannels(t *testing.T) {
	p := schedule(t, `func f(x, y float) float {
		first := texture(vec2(x, y))
		return first.r + first.b + texture(vec2(5, 7)).g*texture(first.ga).b + x
	}`)
	texture := &ramp{}
	got := run(p, columnOf(func(int) float32 { return 1 }), columnOf(func(int) float32 { return 2 }), texture)[0][9][3]
	if want := float32(1 + 3 + 7*3 + 1); got != want || texture.reads != 3 {
		t.Errorf("got %v from %d reads, want %v from 3", got, texture.reads, want)
	}
}

func TestUniformOperationsAreNotDoneForEachPixel(t *testing.T) {
	p := schedule(t, "var U float\nfunc f(x, y float) float { return x * sin(U+1) }")
	if n := len(p.stages[0].steps); n != 1 {
		t.Errorf("%d steps, want 1", n)
	}
	got := run(p, columnOf(func(int) float32 { return 2 }), nil, nil)[0][0][0]
	if want := 2 * math.Sin(4); math.Abs(float64(got)-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAProductJoinsASumOnlyIfNothingElseReadsIt(t *testing.T) {
	if p := schedule(t, "func f(x, y float) float { return 1 + x*(2+x*y) }"); len(p.stages[0].steps) != 2 {
		t.Errorf("Horner's rule takes %d steps, want 2", len(p.stages[0].steps))
	}
	wantFunction(t, "p := x * y; p = (p + 1) * p; p *= x; return p + p", 1e-6, between(0, 2), func(x, y float64) float64 {
		return 2 * (x*y + 1) * x * y * x
	})
}

func TestALongChainNeedsFewColumns(t *testing.T) {
	p := schedule(t, "func f(x, y float) float {\n"+strings.Repeat("x = x*x - y*x\n", 100)+"return x }")
	if p.blocks != 3*columnBlocks {
		t.Errorf("%d columns, want 3: for x, y and one product", p.blocks/columnBlocks)
	}
}

func TestAReservedMachineAllocatesNothing(t *testing.T) {
	small := schedule(t, "func f(x, y float) float { return x }")
	large := schedule(t, "var U vec4\nfunc f(x, y float) float { return dot(sin(U*x), texture(vec2(dfdx(y)))) }")
	machines := make([]Machine, 2) // AllocsPerRun warms up on the first.
	for i := range machines {
		machines[i].Reserve(large)
		machines[i].Reserve(small)
	}
	columns, texture := []*Column{{}, {}}, &ramp{}
	allocations := testing.AllocsPerRun(1, func() {
		for _, p := range [...]*Program{small, large} {
			machines[0].Load(p, threes)
			machines[0].Run(5, columns, columns, texture)
		}
		machines = machines[1:]
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkRun(b *testing.B) {
	p := schedule(b, `var U float
	func f(x, y float) float { return smoothstep(0, 1, sin(x*U+y)*cos(y)) * pow(length(vec2(x, y)), 1.5) }`)
	var m Machine
	m.Load(p, threes)
	x := columnOf(func(pixel int) float32 { return float32(pixel+1) / 64 })
	args, results := []*Column{x, x}, []*Column{{}}
	for b.Loop() {
		m.Run(len(x), args, results, nil)
	}
	b.ReportMetric(float64(len(p.stages[0].steps)), "steps")
}
