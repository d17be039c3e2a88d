#!/bin/sh
# Runs a program on one of Mesa's drivers, in software, and then validates the GLSL ES that Ebitengine gave
# the driver. It needs a display, and suits go test's -exec.
#   mesa.sh softpipe|zink|llvmpipe PROGRAM [ARGUMENTS]
set -eu
driver=$1
shift

fail() {
	echo "$driver: $1" >&2
	exit 1
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER="$driver" XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$work}"
[ "$driver" != zink ] || export MESA_LOADER_DRIVER_OVERRIDE=zink

# Ebitengine may reach the driver through EGL or through GLX, and either can fall back to another one.
egl=$(es2_info | sed -n 's/^GL_RENDERER: //p')
glx=$(glxinfo -B | sed -n 's/^OpenGL renderer string: //p')
if [ "${egl%% *}" != "$driver" ] || [ "${glx%% *}" != "$driver" ]; then
	fail "the renderer is \"$egl\" through EGL and \"$glx\" through GLX"
fi
echo "Renderer: $egl"

MESA_SHADER_DUMP_PATH=$work "$@"

# Only Mesa writes these files, so they also show that the program ran on it.
for stage in VS:vert FS:frag; do
	set -- "$work/${stage%:*}"_*.glsl
	[ -e "$1" ] || fail "Mesa was given no shaders"
	[ -z "$(grep -L '^#version 300 es' "$@")" ] || fail "the shaders are not GLSL ES 3.00"
	report=$(glslangValidator -S "${stage#*:}" "$@") || fail "$report"
	echo "Valid GLSL ES: $# ${stage#*:} shaders"
done
