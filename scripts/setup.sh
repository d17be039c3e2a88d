#!/bin/sh
# Installs the libraries that Ebitengine loads at run time and a virtual display for the tests, on Debian
# or Ubuntu, and any packages given as arguments. Does nothing if they are all there, or on another system.
set -eu
command -v apt-get >/dev/null 2>&1 || exit 0

x11="libx11-6 libxcursor1 libxext6 libxi6 libxinerama1 libxrandr2 libxrender1"
# Ebitengine takes OpenGL ES, through EGL or GLX, if it is there, and otherwise OpenGL.
opengl="libgles2 libegl1 libgl1 libglx0"
mesa="libegl-mesa0 libglx-mesa0 libgl1-mesa-dri"

missing=
for package in $x11 $opengl $mesa xvfb xauth "$@"; do
	dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086 # One word for each package.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
