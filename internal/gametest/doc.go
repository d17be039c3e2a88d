// Package gametest runs a package's tests inside Ebitengine's loop, the only place where pixels can
// be read back from the graphics card.
package gametest
