package facet

import (
	"github.com/facet3d/facet/internal/anim"
	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/keyframe"
)

// This file builds a glTF file's animations.

// channelTargets hands out one target for each node.
type channelTargets struct {
	doc     *gltf.Document
	byNode  map[int]*anim.Target
	holders map[holderKey][]int // The nodes that have each light and camera. Nil until needed.
}

type holderKey struct {
	camera bool
	item   int
}

func (l *loader) loadAnimations() {
	interpolations := [...]keyframe.Interpolation{gltf.Linear: keyframe.Linear, gltf.Step: keyframe.Step, gltf.CubicSpline: keyframe.CubicSpline}
	properties := [...]anim.Property{
		gltf.Translation: anim.Translation, gltf.Rotation: anim.Rotation, gltf.Scale: anim.Scale, gltf.Weights: anim.MorphWeights, gltf.OtherProperty: anim.Setting,
	}
	targets := channelTargets{doc: l.Document, byNode: map[int]*anim.Target{gltf.None: {Index: playerRoot}}}
	for _, source := range l.Animations {
		a := &Animation{Name: source.Name, Length: source.Duration, library: l.library}
		a.applyExtras(l.extras.Animation(&source))
		for _, c := range source.Channels {
			track := keyframe.Track{Interpolation: interpolations[c.Interpolation], Times: c.Times, Width: c.Width, Values: c.Values}
			channel, nodes := anim.Channel{Property: properties[c.Property], Track: track}, targets.nodesOf(&c)
			if c.Property == gltf.OtherProperty {
				channel.Setting = l.setting(c.Setting)
			}
			if len(nodes) > 1 && !l.spend("animation", a.Name, 0, channelBytes*len(nodes)) {
				return
			}
			for _, node := range nodes {
				channel.Target = targets.of(node)
				a.channels = append(a.channels, channel)
			}
		}
		l.library.Animations = append(l.library.Animations, a)
	}
}

// nodesOf returns the nodes that a channel drives. One of a material drives None, which stands for whichever node plays it.
func (t *channelTargets) nodesOf(c *gltf.Channel) []int {
	field := c.Setting.Field
	if !field.OfLight() && !field.OfCamera() {
		return []int{c.Node}
	}
	if t.holders == nil {
		t.holders = map[holderKey][]int{}
		for i := range t.doc.Nodes {
			for _, key := range [...]holderKey{{false, t.doc.Nodes[i].Light}, {true, t.doc.Nodes[i].Camera}} {
				if key.item != gltf.None {
					t.holders[key] = append(t.holders[key], i)
				}
			}
		}
	}
	return t.holders[holderKey{field.OfCamera(), c.Setting.Item}]
}

func (t *channelTargets) of(node int) *anim.Target {
	if t.byNode[node] == nil {
		n := &t.doc.Nodes[node]
		rest := anim.Transform{Translation: n.Translation, Rotation: n.Rotation, Scale: n.Scale}
		t.byNode[node] = &anim.Target{Index: int32(node), Name: n.Name, Rest: rest, HasMesh: n.Mesh != gltf.None}
		if n.Mesh != gltf.None {
			t.byNode[node].MorphNames = t.doc.Meshes[n.Mesh].MorphNames
		}
	}
	return t.byNode[node]
}

func (a *Animation) applyExtras(x blender.Animation) {
	a.properties.addFrom(&x.Item)
	for _, marker := range x.Markers {
		a.Markers = append(a.Markers, Marker(marker))
	}
	a.RelativeMotion = x.RelativeMotion
	a.FinishMode = [...]FinishMode{
		blender.LoopUnset: FinishModeAuto, blender.LoopRepeat: FinishModeLoop, blender.LoopPingPong: FinishModePingPong, blender.LoopOnce: FinishModeStop,
	}[x.Loop]
}
