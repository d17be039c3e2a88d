//go:build !purego && go1.27 && (arm64 || wasm)

package simd

// Enabled is true: NEON is part of arm64, and a browser that lacks WebAssembly's vectors cannot load the program at all.
const Enabled = true
