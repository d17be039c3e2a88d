//go:build !headless

package kage

import (
	"sync"
	"syscall/js"
)

// deviceVectors returns how many uniform vectors a shader can have in this browser. Ebitengine ends the
// game if one fails to link, and does not tell the limit, so a WebGL context is made just to ask.
var deviceVectors = sync.OnceValue(func() int {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return guaranteedVectors
	}
	gl := document.Call("createElement", "canvas").Call("getContext", "webgl2")
	if !gl.Truthy() {
		return guaranteedVectors
	}
	fragment := gl.Call("getParameter", gl.Get("MAX_FRAGMENT_UNIFORM_VECTORS"))
	vertex := gl.Call("getParameter", gl.Get("MAX_VERTEX_UNIFORM_VECTORS")) // Ebitengine's vertex shader reads every array.
	if !fragment.Truthy() || !vertex.Truthy() {
		return guaranteedVectors
	}
	return min(fragment.Int(), vertex.Int())
})
