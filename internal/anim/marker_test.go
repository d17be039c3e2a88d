package anim

import (
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/keyframe"
)

func TestMarkersAreCrossedInTheOrderOfTravel(t *testing.T) {
	markers := []float32{0.5, 9, 0.25, -1}
	for leg, want := range map[keyframe.Leg][]float32{
		{From: 0, To: 1, Fresh: true}: {7, -1, 0.25, 0.5, 9},
		{From: 0.25, To: 0.5}:         {7, 0.5},
		{From: 1, To: 0}:              {7, 0.5, 0.25, -1},
	} {
		got := AppendCrossed([]float32{7}, markers, func(m float32) float32 { return m }, leg, 1)
		if !slices.Equal(got, want) {
			t.Errorf("%+v crosses %v, want %v", leg, got, want)
		}
	}
}
