package facet

import (
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/keyframe"
)

// An Animation is a clip that moves nodes: one of Blender's actions. An [AnimationPlayer] plays it.
type Animation struct {
	Name   string
	Length float32 // In seconds: the time of the last key.

	properties Properties
	library    *Library
	channels   []channel
}

// A channel drives one property of one node.
type channel struct {
	source   int32 // The node's number in the file.
	property gltf.Property
	track    keyframe.Track
}

// apply poses n as the channel has it at a time.
func (c *channel) apply(n *Node, time float32) {
	switch c.property {
	case gltf.Translation:
		n.position = c.track.Vector(time)
	case gltf.Rotation:
		n.rotation = c.track.Rotation(time)
	case gltf.Scale:
		n.scale = c.track.Vector(time)
	}
	n.moved()
}
