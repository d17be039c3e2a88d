package facet

import (
	"math"
	"slices"

	"github.com/facet3d/facet/internal/anim"
	"github.com/facet3d/facet/internal/keyframe"
)

// An Animation is a clip that moves nodes, and may change materials, lights and cameras: one of Blender's actions. An [AnimationPlayer] plays it.
// A loaded clip drives the very nodes that its file names, and their clones. Players only read it.
type Animation struct {
	Name    string
	Length  float32  // In seconds: the time of the last key.
	Markers []Marker // In any order.

	FinishMode     FinishMode // For a player that has none of its own.
	RelativeMotion bool       // Every player plays it as if [AnimationLayer.RelativeMotion] were set.

	properties Properties
	library    *Library // Nil if the channels bind by name.
	channels   []anim.Channel
}

// A Marker names a moment of an animation, such as a footstep.
type Marker struct {
	Name string
	Time float32 // In seconds. One outside the clip counts as at its nearer end.
}

// hasMarker reports whether a marker of that name is at a time that passes a test. A nil clip has none.
func (a *Animation) hasMarker(name string, test func(time float32) bool) bool {
	return a != nil && slices.ContainsFunc(a.Markers, func(m Marker) bool {
		return m.Name == name && test(keyframe.Clamp(m.Time, a.Length))
	})
}

// A FinishMode says what happens at the end of an animation.
type FinishMode uint8

// The finish modes.
const (
	FinishModeAuto     FinishMode = iota // As the animation says, or else FinishModeLoop.
	FinishModeLoop                       // Start again.
	FinishModePingPong                   // Play back to the start, which finishes a lap, and again.
	FinishModeStop                       // Stop, on the last key.
)

func (m FinishMode) wrap() keyframe.Wrap {
	switch m {
	case FinishModePingPong:
		return keyframe.PingPong
	case FinishModeStop:
		return keyframe.Once
	default:
		return keyframe.Loop
	}
}

// playerRoot is the target index of a channel that drives whichever node plays it.
const playerRoot = -2

// ByName returns a copy of the clip for another file's rig. Each channel drives the first node under
// the player that has its node's name or, failing that, the same name after a prefix that ends in a
// colon, as in "mixamorig:Hips". Where a bone and a mesh share the name it drives the bone, unless its own node
// was a mesh. Morph targets are matched by name too. Keys are not retargeted, so the rigs should have
// the same rest pose.
func (a *Animation) ByName() *Animation {
	clone := shallow(a)
	clone.library = nil
	clone.channels = slices.Clip(a.channels)
	clone.Markers = slices.Clone(a.Markers)
	clone.properties = a.properties.clone()
	return clone
}

// An Interpolation says how a track passes from key to key.
type Interpolation uint8

// The interpolations of tracks made in code. Loaded ones can also be cubic Hermite splines.
const (
	InterpolationLinear Interpolation = iota
	InterpolationStep
)

// NewAnimation returns an empty clip, whose tracks will bind as those of [Animation.ByName] do.
func NewAnimation(name string) *Animation { return &Animation{Name: name} }

// AddPositionTrack makes the clip drive the local position of the node with that name, or of the
// player's own node if the name is empty. There is one value for each time, in seconds, and Length
// grows to the last. It panics if times go backwards, or if the clip is bound to a file's nodes.
func (a *Animation) AddPositionTrack(node string, interpolation Interpolation, times []float32, positions []Vector3) {
	a.addTrack(node, anim.Translation, interpolation, times, 3, flattenVectors(positions))
}

// AddScaleTrack is AddPositionTrack for the local scale.
func (a *Animation) AddScaleTrack(node string, interpolation Interpolation, times []float32, scales []Vector3) {
	a.addTrack(node, anim.Scale, interpolation, times, 3, flattenVectors(scales))
}

// AddRotationTrack is AddPositionTrack for the local rotation. Keys are slerped along the shorter arc.
func (a *Animation) AddRotationTrack(node string, interpolation Interpolation, times []float32, rotations []Quaternion) {
	values := make([]float32, 4*len(rotations))
	for i, q := range rotations {
		keyframe.PutQuaternion(values[4*i:], q.Unit())
	}
	a.addTrack(node, anim.Rotation, interpolation, times, 4, values)
}

func flattenVectors(vectors []Vector3) []float32 {
	values := make([]float32, 3*len(vectors))
	for i, v := range vectors {
		keyframe.PutVector(values[3*i:], v)
	}
	return values
}

func (a *Animation) addTrack(node string, property anim.Property, interpolation Interpolation, times []float32, width int, values []float32) {
	switch {
	case a.library != nil:
		misuse("animation %q is bound to a file's nodes; add tracks to the copy that ByName returns", a.Name)
	case len(times) == 0 || len(values) != width*len(times):
		misuse("animation %q was given %d times and %d values; it needs as many of each, and at least one", a.Name, len(times), len(values)/width)
	case !slices.IsSorted(times) || !(times[0] >= 0 && times[len(times)-1] <= math.MaxFloat32):
		misuse("the key times of animation %q must be finite, not negative and in order", a.Name)
	case interpolation > InterpolationStep:
		misuse("animation %q was given the unknown interpolation %d", a.Name, interpolation)
	}
	target := &anim.Target{Name: node, Rest: animTransform(identityTRS())}
	if node == "" {
		target.Index = playerRoot
	}
	track := keyframe.Track{Interpolation: keyframe.Interpolation(interpolation), Times: slices.Clone(times), Width: width, Values: values}
	a.channels = append(a.channels, anim.Channel{Target: target, Property: property, Track: track})
	a.Length = max(a.Length, times[len(times)-1])
}
