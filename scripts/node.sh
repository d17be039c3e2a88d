#!/bin/sh
# Runs a WebAssembly program under Node, and suits go test's -exec. Go's loader has room for only a small environment.
set -eu
exec env -i PATH="$PATH" node --stack-size=8192 "$(go env GOROOT)/lib/wasm/wasm_exec_node.js" "$@"
