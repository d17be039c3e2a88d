// Package collide is the mid phase and the narrow phase of collision detection: contacts, ray casts,
// shape casts and depenetration among capsules, boxes, convex hulls and triangle meshes.
//
// A [Shape] is one convex primitive, and a [Collider] is a Shape or a transformed [Mesh]. A [Query] finds
// the primitives of colliders that may touch, and tests those. The broad phase is the caller's.
//
// It works in float64, so that its own rounding stays far below that of the float32 positions it is given.
package collide
