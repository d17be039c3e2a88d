package draco_test

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/facet3d/facet/internal/gltf/draco"
)

var streamFolder = flag.String("streams", "testdata", "the folder of .drc files that BenchmarkDecode times; see testdata/benchmark.js")

// readStreams returns the .drc files of a folder, by name.
func readStreams(t testing.TB, folder string) map[string][]byte {
	paths, err := filepath.Glob(filepath.Join(folder, "*.drc"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no streams in %s: %v", folder, err)
	}
	streams := map[string][]byte{}
	for _, path := range paths {
		streams[strings.TrimSuffix(filepath.Base(path), ".drc")] = readFile(t, path)
	}
	return streams
}

func readFile(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func unlimited(int, int) error { return nil }

// decode returns a mesh with its attributes in the order of their ids.
func decode(t testing.TB, stream []byte) *draco.Mesh {
	t.Helper()
	mesh, err := draco.Decode(stream, unlimited)
	if err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(mesh.Attributes, func(a, b draco.Attribute) int { return cmp.Compare(a.ID, b.ID) })
	return mesh
}

func valueAt(a draco.Attribute, vertex int) []float32 {
	return a.Values[vertex*a.Components:][:a.Components]
}

// sortedTriangles returns triangles in a form that depends on their winding, but not on their order or first corners.
func sortedTriangles(corners []int) (triangles [][3]int) {
	for t := range slices.Chunk(corners, 3) {
		first := slices.Index(t, slices.Min(t))
		triangles = append(triangles, [3]int{t[first], t[(first+1)%3], t[(first+2)%3]})
	}
	slices.SortFunc(triangles, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
	return triangles
}

// A torus is the mesh of testdata/torus.js.
type torus struct{ columns, rows int }

func (s torus) node(i, j int) int { return i%s.columns*s.rows + j%s.rows }

func (s torus) corners() (corners []int) {
	for i := range s.columns {
		for j := range s.rows {
			if i != 1 || j != 1 {
				corners = append(corners, s.node(i, j), s.node(i+1, j), s.node(i+1, j+1), s.node(i, j), s.node(i+1, j+1), s.node(i, j+1))
			}
		}
	}
	return corners
}

// locate returns the column and row that are nearest to a position.
func (s torus) locate(p []float32) (i, j int) {
	steps := func(y, x float64, count int) int {
		return (int(math.Round(math.Atan2(y, x)/(2*math.Pi)*float64(count))) + count) % count
	}
	x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
	return steps(y, x, s.columns), steps(z, math.Hypot(x, y)-2, s.rows)
}

// values returns each attribute at a corner of a triangle. One in the last column or row meets the seam of the texture.
func (s torus) values(i, j int, lastColumn, lastRow bool) [][]float64 {
	u := float64(i) / float64(s.columns)
	v := float64(j) / float64(s.rows)
	sinU, cosU := math.Sincos(2 * math.Pi * u)
	sinV, cosV := math.Sincos(2 * math.Pi * v)
	if i == 0 && lastColumn {
		u = 1
	}
	if j == 0 && lastRow {
		v = 1
	}
	return [][]float64{{(2 + cosV) * cosU, (2 + cosV) * sinU, sinV}, {cosV * cosU, cosV * sinU, sinV}, {u, v}, {1000 * float64(i), -float64(j)}}
}

func (s torus) check(t *testing.T, mesh *draco.Mesh, tolerance float64) {
	near := func(got float32, want float64) bool { return math.Abs(float64(got)-want) <= tolerance }
	var corners []int
	for triangle := range slices.Chunk(mesh.Indices, 3) {
		var i, j [3]int
		for c, vertex := range triangle {
			i[c], j[c] = s.locate(valueAt(mesh.Attributes[0], int(vertex)))
			corners = append(corners, s.node(i[c], j[c]))
		}
		for c, vertex := range triangle {
			want := s.values(i[c], j[c], slices.Contains(i[:], s.columns-1), slices.Contains(j[:], s.rows-1))
			for _, a := range mesh.Attributes {
				if got := valueAt(a, int(vertex)); !slices.EqualFunc(got, want[a.ID], near) {
					t.Fatalf("attribute %d of vertex %d is %v, want %v", a.ID, vertex, got, want[a.ID])
				}
			}
		}
	}
	if got, want := sortedTriangles(corners), sortedTriangles(s.corners()); !slices.Equal(got, want) {
		t.Errorf("got triangles %v, want %v", got, want)
	}
}

func TestTorusSurvivesEveryEncoding(t *testing.T) {
	// The coarsest step is that of 9-bit normals, 2/510 on the octahedron and up to three times that on the sphere.
	const coarse = 0.006
	for name, tolerance := range map[string]float64{
		"speed0": coarse, "speed3": coarse, "speed5": coarse, "speed7": coarse, "speed10": coarse,
		"sequential": coarse, "fine": coarse / 512, "floats": 2e-7,
	} {
		t.Run(name, func(t *testing.T) {
			mesh := decode(t, readFile(t, "testdata/torus-"+name+".drc"))
			if mesh.Vertices != 7*5 || len(mesh.Attributes) != 4 {
				t.Fatalf("got %d vertices and %d attributes, want 35 and 4", mesh.Vertices, len(mesh.Attributes))
			}
			torus{6, 4}.check(t, mesh, tolerance)
		})
	}
	t.Run("valence", func(t *testing.T) {
		torus{24, 21}.check(t, decode(t, readFile(t, "testdata/valence.drc")), 0.024) // Half a step of 7 bits over 6 units.
	})
}

func TestNonManifoldPiecesKeepTheirTriangles(t *testing.T) {
	mesh := decode(t, readFile(t, "testdata/scraps.drc"))
	var corners []int
	for _, vertex := range mesh.Indices {
		position := valueAt(mesh.Attributes[0], int(vertex))
		i := int(position[0])
		if want := []float32{float32(i), float32(i * i % 16), float32(i % 3)}; !slices.Equal(position, want) {
			t.Errorf("got position %v, want %v", position, want)
		}
		corners = append(corners, i)
	}
	want := sortedTriangles([]int{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3, 4, 5, 6, 5, 4, 7, 4, 5, 8, 8, 9, 10, 11, 12, 13, 11, 13, 14, 11, 14, 15})
	if got := sortedTriangles(corners); !slices.Equal(got, want) {
		t.Errorf("got triangles %v, want %v", got, want)
	}
}

func TestOrderAndBitsAreThoseOfTheReferenceDecoder(t *testing.T) {
	var digests map[string]string
	if err := json.Unmarshal(readFile(t, "testdata/digests.json"), &digests); err != nil {
		t.Fatal(err)
	}
	for name, stream := range readStreams(t, "testdata") {
		mesh := decode(t, stream)
		data, _ := binary.Append(nil, binary.LittleEndian, mesh.Indices)
		for _, a := range mesh.Attributes {
			data, _ = binary.Append(data, binary.LittleEndian, a.Values)
		}
		if digest := sha256.Sum256(data); hex.EncodeToString(digest[:]) != digests[name] {
			t.Errorf("%s: got digest %x, want %s", name, digest, digests[name])
		}
	}
}

// BenchmarkDecode reports the least time of a run beside the mean, as testdata/benchmark.js does.
func BenchmarkDecode(b *testing.B) {
	streams := readStreams(b, *streamFolder)
	for _, name := range slices.Sorted(maps.Keys(streams)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			least := time.Duration(math.MaxInt64)
			for b.Loop() {
				start := time.Now()
				decode(b, streams[name])
				least = min(least, time.Since(start))
			}
			b.ReportMetric(1000*least.Seconds(), "least-ms")
		})
	}
}
