package raster

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

func components(v geom.Vector3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

func (s *shader) applyFog() {
	if s.fog == pipeline.NoFog {
		return
	}
	w := s.w
	f := &s.fragments
	amount := &s.factor
	t := &s.scratch[0]
	s.fogAmount(amount)
	if s.fog == pipeline.FogFade {
		w.Scale(t, amount, -1, 1)
		w.Clamp(&f.a, &f.a, 0, 1)
		w.Mul(&f.a, &f.a, t)
		return
	}
	for i, tint := range components(s.frame.Fog.Color) {
		c := &f.rgb[i]
		switch w.Clamp(c, c, 0, 1); s.fog {
		case pipeline.FogMix:
			w.Fill(t, tint)
			w.Lerp(c, c, t, amount)
		case pipeline.FogAdd:
			w.ScaleAdd(c, amount, tint, c)
		default:
			w.ScaleAdd(c, amount, -tint, c)
		}
	}
}

func (s *shader) fogAmount(x *simd.Column) {
	w := s.w
	fog := &s.frame.Fog
	projection := &s.frame.Projection
	t := &s.scratch[0]
	w.Scale(x, &s.position[2], -1/(projection.Far-projection.Near), -projection.Near/(projection.Far-projection.Near))
	w.Clamp(x, x, 0, 1)
	switch fog.Curve {
	case pipeline.FogOutCirc: // √(1 − (1 − x)²)
		w.Scale(t, x, -1, 2)
		w.Mul(x, x, t)
		w.Sqrt(x, x)
	case pipeline.FogInCirc: // 1 − √(1 − x²)
		w.Mul(x, x, x)
		w.Scale(x, x, -1, 1)
		w.Sqrt(x, x)
		w.Scale(x, x, -1, 1)
	}
	w.Scale(x, x, 1/(fog.End-fog.Start), -fog.Start/(fog.End-fog.Start))
	w.Clamp(x, x, 0, 1)
	w.Scale(t, x, -2, 3)
	w.Mul(x, x, x)
	w.Mul(x, x, t)
	if fog.Cell > 0 {
		s.thresholds(t, fog.Cell)
		w.AtLeast(x, x, t)
	}
}
