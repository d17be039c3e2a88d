//go:build !headless

package kage

import (
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/postfx"
	"github.com/facet3d/facet/internal/usershader"
)

// A shaderCache holds compiled variants. cacheMutex guards every one.
type shaderCache map[variant]*ebiten.Shader

var (
	cacheMutex sync.Mutex

	// builtInShaders is shared so that a new camera, such as the one in a cloned scene, does not stall on
	// the driver's compiler. Nothing in it ever changes or refers to a user's data.
	builtInShaders = shaderCache{}
)

// shader returns the variant, compiled on first use, with a user's shader unless that is nil. Such a
// variant is cached with the user's shader, and is collected with it.
func (v variant) shader(user *pipeline.UserShader) *ebiten.Shader {
	cacheMutex.Lock()
	defer cacheMutex.Unlock()
	cache := builtInShaders
	if user != nil {
		if user.Compiled == nil {
			user.Compiled = shaderCache{}
		}
		cache = user.Compiled.(shaderCache)
	}
	if cache[v] == nil {
		shader, err := ebiten.NewShader(v.source(user))
		if err != nil {
			panic(fmt.Sprintf("facet: shader %+v: %v", v, err))
		}
		cache[v] = shader
	}
	return cache[v]
}

// Deallocate frees the shaders, which are compiled again if they are needed.
func (c shaderCache) Deallocate() {
	cacheMutex.Lock()
	defer cacheMutex.Unlock()
	for _, shader := range c {
		shader.Deallocate()
	}
	clear(c)
}

// Check compiles a user's shader, and returns Kage's own error. Its line numbers are those of the source.
func Check(user *pipeline.UserShader, kind usershader.Kind) error {
	v := variant{stage: colorStage, depthTest: true}
	if kind == usershader.Effect {
		v = variant{program: effectProgram, effectPass: postfx.UserEffect}
	}
	shader, err := ebiten.NewShader(v.source(user))
	if err == nil {
		shader.Deallocate()
	}
	return err
}
