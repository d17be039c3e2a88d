#!/bin/sh
# Prints the pattern, for go test's -run, of the picture tests. They read no files.
set -eu
cd "$(dirname "$0")/.."
echo "^($(sed -n 's/^func \(Test[[:alnum:]_]*\).*/\1/p' picture_*_test.go world_test.go | paste -sd '|' -))\$"
