package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
)

// epsilon keeps a zero normal, or a vertex at a light's very centre, from dividing by zero.
const epsilon = 1e-30

// shadeGo fills the rows r to a for the used vertices.
func shadeGo(w *vertexScratch, blocks []vertexBlock, colors []colorBlock) {
	for i := range len(blocks) * lanes {
		if w.used[i] == 0 {
			continue
		}
		block := &blocks[i/lanes]
		lane := i % lanes
		nx, ny, nz := w.normal(block.nx[lane], block.ny[lane], block.nz[lane])
		if w.lighting == PerPixel {
			w.extra[0][i] = nx
			w.extra[1][i] = ny
			w.extra[2][i] = nz
		}
		w.storeColor(i, w.irradiance(i, nx, ny, nz), colors)
	}
}

// storeColor fills the rows r to a for vertex i, given the light that falls on it.
func (w *vertexScratch) storeColor(i int, light geom.Vector3, colors []colorBlock) {
	r := light.X * w.tint[0]
	g := light.Y * w.tint[1]
	b := light.Z * w.tint[2]
	a := w.tint[3]
	if len(colors) > 0 {
		c, lane := &colors[i/lanes], i%lanes
		r = r * c.r[lane]
		g = g * c.g[lane]
		b = b * c.b[lane]
		a = a * c.a[lane]
	}
	w.r[i] = encode(r)
	w.g[i] = encode(g)
	w.b[i] = encode(b)
	w.a[i] = a
}

// normal takes a normal from the item's space to the camera's, at length 1.
func (w *vertexScratch) normal(px, py, pz float32) (nx, ny, nz float32) {
	m := &w.normals
	nx = dot(px, py, pz, m[0].X, m[1].X, m[2].X)
	ny = dot(px, py, pz, m[0].Y, m[1].Y, m[2].Y)
	nz = dot(px, py, pz, m[0].Z, m[1].Z, m[2].Z)
	unit := 1 / sqrt(simd.AtLeast(dot(nx, ny, nz, nx, ny, nz), epsilon))
	return nx * unit, ny * unit, nz * unit
}

// irradiance sums the Lambertian diffuse light on vertex i (Gouraud shading).
func (w *vertexScratch) irradiance(i int, nx, ny, nz float32) geom.Vector3 {
	sum := w.ambient
	if w.prelit {
		sum = sum.Add(geom.NewVector3(w.r[i], w.g[i], w.b[i]))
	}
	add := func(color geom.Vector3, factor float32) {
		sum = geom.NewVector3(simd.Mad(color.X, factor, sum.X), simd.Mad(color.Y, factor, sum.Y), simd.Mad(color.Z, factor, sum.Z))
	}
	for _, sun := range w.suns {
		add(sun.Color, simd.AtLeast(dot(nx, ny, nz, sun.ToLight.X, sun.ToLight.Y, sun.ToLight.Z), 0))
	}
	for _, light := range w.punctual {
		dx := light.Position.X - w.x[i]
		dy := light.Position.Y - w.y[i]
		dz := light.Position.Z - w.z[i]
		distanceSq := simd.AtLeast(dot(dx, dy, dz, dx, dy, dz), epsilon)
		relativeSq := distanceSq / (light.Range * light.Range)
		window := simd.AtLeast(1-float32(relativeSq*relativeSq), 0)
		if light.ConeOffset != 0 {
			cone := simd.Saturate(dot(dx, dy, dz, light.ConeAxis.X, light.ConeAxis.Y, light.ConeAxis.Z)/sqrt(distanceSq) - light.ConeOffset)
			window *= cone * cone
		}
		add(light.Color, simd.AtLeast(dot(nx, ny, nz, dx, dy, dz)*window/(distanceSq*sqrt(distanceSq)), 0))
	}
	return sum
}
