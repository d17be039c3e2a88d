// Package harvest is for vast fields of things that players bump into, break and see come back: trees,
// rocks, ore.
//
// A [Template] says what such a node looks like and gives. A [Group] holds up to millions of them, as
// instances in [facet.Instances] rather than as scene nodes, so cameras, shadows, rays and characters meet
// them like anything else. A [Manager] is the authority over some groups, alone or on a server, and a
// [Client] keeps other groups of the same layout in step with it, through bytes on any transport.
//
// Like a scene, each of these is for one goroutine at a time.
package harvest
