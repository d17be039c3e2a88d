package anim

import (
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/keyframe"
	"github.com/facet3d/facet/internal/space"
)

var identity = Transform{Rotation: geom.Quaternion{W: 1}, Scale: geom.NewVector3(1, 1, 1)}

// clipOf returns a clip of one second that takes a slot from the first half of values to the second.
func clipOf(slot int32, property Property, values ...float32) *Binding {
	track := keyframe.Track{Times: []float32{0, 1}, Width: len(values) / 2, Values: values}
	channel := Channel{Target: &Target{Rest: identity}, Property: property, Track: track}
	return &Binding{Channels: []Channel{channel}, Slots: []int32{slot}, MorphSlots: map[int][]int32{0: {slot}}, Outermost: []int32{0}}
}

func oneSecond() *float32 {
	length := float32(1)
	return &length
}

// mixerOf returns a mixer with layers at full weight, and one slot.
func mixerOf(layers int, property Property, rest ...float32) *Mixer {
	m := &Mixer{}
	for range layers {
		m.Layers = append(m.Layers, &Layer{Weight: 1})
	}
	copy(m.Rest(m.AddSlot(property, len(rest))), rest)
	return m
}

func (m *Mixer) play(layer int, clip *Binding, fadeTime float64) {
	m.Start(m.Layers[layer], Cue{Length: oneSecond(), Clip: clip, FadeTime: fadeTime, Rate: 1}, nil)
}

func (m *Mixer) update(seconds float64) {
	for _, l := range m.Layers {
		l.Advance(seconds)
	}
	m.Blend()
}

func wantValues(t *testing.T, what string, got []float32, want ...float32) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestLayersCompositeFromTheBottomUpByWeightAndMask(t *testing.T) {
	m := mixerOf(2, MorphWeights, 4)
	m.play(0, clipOf(0, MorphWeights, 8, 8), 0)
	m.play(1, clipOf(0, MorphWeights, 22, 22), 0)
	m.Layers[0].Weight = 0.5
	m.Layers[1].Weight = 3 // It counts as 1, before the mask.
	m.Layers[1].Mask = []float32{0.25}
	m.update(0)
	wantValues(t, "a quarter of the way from 6 to 22", m.Output(0), 10)
}

func TestRotationsBlendBySlerpAlongTheShorterArc(t *testing.T) {
	m := mixerOf(1, Rotation, 0, 0, 0, 1)
	const sin60 = 0.8660254
	m.play(0, clipOf(0, Rotation, 0, 0, -sin60, -0.5, 0, 0, -sin60, -0.5), 0) // 120° about Z, negated.
	m.Layers[0].Weight = 0.25
	m.update(0)
	wantValues(t, "30° about Z", m.Output(0), 0, 0, float32(math.Sin(math.Pi/12)), float32(math.Cos(math.Pi/12)))
}

func TestAReleasedSlotReturnsToRestOnce(t *testing.T) {
	m := mixerOf(1, MorphWeights, 4)
	m.play(0, clipOf(0, MorphWeights, 8, 8), 0)
	m.update(0)
	m.play(0, nil, 0)
	for _, wasDriven := range []bool{true, false} {
		m.update(0)
		wantValues(t, "the rest pose", m.Output(0), 4)
		if s := m.Slots[0]; s.Driven || s.WasDriven != wasDriven {
			t.Errorf("the slot is %+v, want WasDriven %v", s, wasDriven)
		}
	}
}

func TestAnOutgoingClipKeepsItsDirectionAndRate(t *testing.T) {
	m := mixerOf(1, MorphWeights, 0)
	m.Start(m.Layers[0], Cue{Length: oneSecond(), Clip: clipOf(0, MorphWeights, 0, 16), Rate: 0.5, Reversed: true}, nil)
	m.update(-0.5)
	wantValues(t, "a quarter back from the end", m.Output(0), 12)
	m.play(0, clipOf(0, MorphWeights, 0, 0), 1)
	m.update(0.5)
	wantValues(t, "half of the clip's middle", m.Output(0), 4)
}

func TestASlotAddedAfterASnapshotFadesInFromRest(t *testing.T) {
	m := mixerOf(1, MorphWeights, 0)
	m.play(0, clipOf(0, MorphWeights, 8, 8), 0)
	m.Layers[0].Playing = false
	late := clipOf(1, MorphWeights, 20, 20)
	m.play(0, nil, 1)
	m.Rest(m.AddSlot(MorphWeights, 1))[0] = 4
	m.play(0, late, 1)
	m.update(0.25)
	wantValues(t, "the slot that fades out", m.Output(0), 6)
	wantValues(t, "the slot that fades in", m.Output(1), 8)
}

func TestRootMotionIsBlendedAsThePosesAre(t *testing.T) {
	m := mixerOf(2, Translation, 0, 0, 0)
	m.ExtractRootMotion = true
	m.RootMotionAxes = geom.NewVector3(1, 0, 1)
	m.RootMotionParent = space.Identity()
	m.Slots[0].RootMotion = true
	m.play(0, clipOf(0, Translation, 0, 0, 0, 8, 4, 0), 0)
	m.play(1, clipOf(0, Translation, 0, 0, 0, 0, 4, 16), 0)
	m.Layers[1].Weight = 0.25
	m.update(1.5)
	wantValues(t, "the pose, with its bob alone", m.Output(0), 0, 2, 0)
	motion := m.RootMotion()
	wantValues(t, "the motion of a lap and a half", []float32{motion.X, motion.Y, motion.Z}, 0.75*12, 0, 0.25*24)
}

func TestRelativeMotionScalesFromTheNodesOwnScale(t *testing.T) {
	m := mixerOf(1, Scale, 1, 1, 1)
	node := identity
	node.Scale = geom.NewVector3(3, 5, 7)
	cue := Cue{Length: oneSecond(), Clip: clipOf(0, Scale, 2, 2, 2, 6, 2, 0), Rate: 1, Relative: true}
	m.Start(m.Layers[0], cue, func(int32) Transform { return node })
	m.update(0.5)
	wantValues(t, "the scale", m.Output(0), 6, 5, 3.5)
	wantValues(t, "the rest pose", m.Rest(0), 3, 5, 7)
}
