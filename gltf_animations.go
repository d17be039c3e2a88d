package facet

import (
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/keyframe"
)

func (l *loader) loadAnimations() {
	interpolations := [...]keyframe.Interpolation{gltf.Linear: keyframe.Linear, gltf.Step: keyframe.Step, gltf.CubicSpline: keyframe.CubicSpline}
	targets := map[int]*channelTarget{}
	for _, source := range l.Animations {
		a := &Animation{Name: source.Name, Length: source.Duration, library: l.library}
		applyAnimationFields(a, l.addProperties(a.Properties(), "animation", a.Name, source.Extras))
		for _, c := range source.Channels {
			n := &l.Nodes[c.Node]
			if targets[c.Node] == nil {
				targets[c.Node] = &channelTarget{int32(c.Node), n.Name, trs{n.Translation, n.Rotation, n.Scale}}
			}
			track := keyframe.Track{Interpolation: interpolations[c.Interpolation], Times: c.Times, Width: c.Width, Values: c.Values}
			a.channels = append(a.channels, channel{targets[c.Node], c.Property, track})
		}
		l.library.Animations = append(l.library.Animations, a)
	}
}
