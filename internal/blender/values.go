package blender

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/facet3d/facet/geom"
)

// This file decodes the add-on's compound values.

// gameProperty returns the name and value of an entry of t3dGameProperties__. The value is nil, or a
// bool, int, float64, string, LinearColor, geom.Vector2 or geom.Vector3. An entry keeps the fields of
// the types that it once had, so only that of its present type counts.
func (f fields) gameProperty() (name string, value any) {
	whole := func(key string) int { return f.integer(key, 0, math.MinInt32, math.MaxInt32) }
	named := func(key, prefix string) any {
		if name := f.object(key).text("name"); name != "" {
			return prefix + name
		}
		return nil
	}
	switch f.integer("valueType", 0, 0, 12) {
	case 0:
		value = f.boolean("valueBool", false)
	case 1:
		value = whole("valueInt")
	case 2:
		value = read(f, "valueFloat", "a number", 0, as[float64])
	case 3:
		value = f.text("valueString")
	case 4:
		value = named("valueReference", f.object("valueReferenceScene").text("name")+":")
	case 5:
		value = f.color("valueColor", white)
	case 6:
		value = yUp(f.vector("valueVector3D", geom.Vector3{}))
	case 7:
		value = f.filePath("valueFilepath")
	case 8:
		value = f.filePath("valueDirpath")
	case 9:
		v := read(f, "valueVector2D", "2 numbers", [4]float32{}, numbers(2, 2))
		value = geom.Vector2{X: v[0], Y: v[1]}
	case 10:
		value = named("valueAction", "")
	case 11:
		value = named("valueReferenceScene", "")
	case 12:
		value = whole("valueBitfield")
	}
	return cmp.Or(f.text("name"), "New Property"), value
}

// pathPoints returns the control points of a curve, with Y up.
func (f fields) pathPoints() []geom.Vector3 {
	points := read(f, "t3dPathPoints__", "a list of points", nil, listOf(vector))
	for i, p := range points {
		points[i] = yUp(p)
	}
	return points
}

// grid returns the points of a grid, with Y up, and their links.
func (f fields) grid() (g Graph) {
	g.Points = read(f, "t3dGridEntries__", `a list of points such as "(1, 2, 3)"`, nil, listOf(pythonTuple))
	index := func(text string) (int, bool) {
		i, err := strconv.Atoi(text)
		return i, err == nil && 0 <= i && i < len(g.Points)
	}
	links := f.object("t3dGridConnections__")
	for _, key := range links.keys() {
		from, known := index(key)
		for _, neighbour := range links.texts(key) {
			if to, ok := index(neighbour); ok && known {
				g.link(from, to)
			} else {
				links.report(key, "the numbers of the grid's points")
			}
		}
	}
	g.deduplicate()
	return g
}

// pythonTuple parses a point as Python prints it, and converts it to Y up.
func pythonTuple(value any) (geom.Vector3, bool) {
	text, _ := value.(string)
	var parts []any
	for _, part := range strings.SplitN(strings.Trim(text, "() "), ",", 3) {
		x, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil {
			return geom.Vector3{}, false
		}
		parts = append(parts, x)
	}
	v, ok := vector(parts)
	return yUp(v), ok
}

// viewRotation returns the rotation of a viewport. Older add-ons write three rows whose columns are
// its axes, and newer ones nine numbers, an axis at a time.
func (f fields) viewRotation() geom.Matrix4 {
	return read(f, "rotation", "a 3×3 matrix", geom.NewMatrix4(), func(value any) (geom.Matrix4, bool) {
		if r, ok := listOf(vector)(value); ok && len(r) == 3 {
			x := geom.NewVector3(r[0].X, r[1].X, r[2].X)
			y := geom.NewVector3(r[0].Y, r[1].Y, r[2].Y)
			z := geom.NewVector3(r[0].Z, r[1].Z, r[2].Z)
			return geom.NewMatrix4FromAxes(x, y, z, geom.Vector3{}), true
		}
		m, ok := listOf(number)(value)
		if !ok || len(m) != 9 {
			return geom.Matrix4{}, false
		}
		axis := func(i int) geom.Vector3 { return geom.NewVector3(m[i], m[i+1], m[i+2]) }
		return geom.NewMatrix4FromAxes(axis(0), axis(3), axis(6), geom.Vector3{}), true
	})
}

// maxColorChannels is far more than the eight that Blender's exporter writes.
const maxColorChannels = 64

// ColorAttributes returns the attribute that the add-on writes for each of a mesh's colour channels.
func ColorAttributes(extras map[string]any) []string {
	names := fields{extras, func(string, string) {}}.texts("t3dVertexColorNames__")
	names = names[:min(len(names), maxColorChannels)]
	for i, name := range names {
		names[i] = "_" + strings.ToUpper(name)
	}
	return names
}

// IsNewest reports whether a first scene's extras come from an add-on later than 0.16. Where that
// leaves an image in its own file, it embeds a blank one too.
func IsNewest(extras map[string]any) bool { return extras["t3dGlobals__"] != nil }
