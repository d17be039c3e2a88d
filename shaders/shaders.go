// Package shaders holds Facet's shading as Kage source, a topic to a file.
//
// No file is a whole shader. A back end joins several, and declares a variant's choices before them as
// constants, since Kage has no preprocessor. A user's shader is joined in too, with a suffix on every
// name that it declares, so the names here cannot collide with it.
//
// A function that is marked //facet:cpu is also compiled for the CPU, by go generate, and may use no uniform and no
// variant's constant.
//
// Lighting is done in view space and in linear colour.
package shaders

import "embed"

// FS holds the .kage files. Their names and contents are Facet's own affair, and change between releases.
//
//go:embed *.kage
var FS embed.FS
