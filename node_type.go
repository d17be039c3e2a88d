package facet

import (
	"path"
	"strings"
)

// A NodeType names a kind of node. It spells out the more general kinds that it belongs to.
type NodeType string

// The kinds of node.
const (
	NodeTypeNode        NodeType = "Node"
	NodeTypeModel                = NodeTypeNode + "/Model"
	NodeTypeInstances            = NodeTypeNode + "/Instances"
	NodeTypeRenderGroup          = NodeTypeNode + "/RenderGroup"
	NodeTypeRenderNode           = NodeTypeNode + "/RenderNode"
	NodeTypeGridline             = NodeTypeNode + "/Gridline"
	NodeTypeCamera               = NodeTypeNode + "/Camera"
	NodeTypePath                 = NodeTypeNode + "/Path"
	NodeTypeGrid                 = NodeTypeNode + "/Grid"
	NodeTypeGridPoint            = NodeTypeNode + "/GridPoint"

	NodeTypeParticleSystem = NodeTypeNode + "/ParticleSystem"

	NodeTypeBoundingObject    = NodeTypeNode + "/BoundingObject"
	NodeTypeBoundingAABB      = NodeTypeBoundingObject + "/BoundingAABB"
	NodeTypeBoundingCapsule   = NodeTypeBoundingObject + "/BoundingCapsule"
	NodeTypeBoundingSphere    = NodeTypeBoundingObject + "/BoundingSphere"
	NodeTypeBoundingTriangles = NodeTypeBoundingObject + "/BoundingTriangles"

	NodeTypeLight            = NodeTypeNode + "/Light"
	NodeTypeAmbientLight     = NodeTypeLight + "/AmbientLight"
	NodeTypeDirectionalLight = NodeTypeLight + "/DirectionalLight"
	NodeTypePointLight       = NodeTypeLight + "/PointLight"
	NodeTypeSpotLight        = NodeTypeLight + "/SpotLight"
	NodeTypeCubeLight        = NodeTypeLight + "/CubeLight"
)

// Is reports whether t is base, or a more specific kind of it. Every type is a NodeTypeNode.
func (t NodeType) Is(base NodeType) bool {
	rest, found := strings.CutPrefix(string(t), string(base))
	return found && (rest == "" || rest[0] == '/')
}

func (t NodeType) label() string { return path.Base(string(t)) }

// Type returns the node's kind. That of a game's own struct is the kind that it embeds.
func (n *Node) Type() NodeType { return n.kind.nodeType() }
