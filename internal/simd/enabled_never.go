//go:build purego || !(amd64 || (go1.27 && (arm64 || wasm)))

package simd

// Enabled is false: this build has no vector kernels.
const Enabled = false
