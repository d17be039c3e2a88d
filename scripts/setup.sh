#!/bin/sh
# Installs what Ebitengine and the tests need on Debian or Ubuntu, and any packages given as
# arguments. Does nothing if they are all there, or on another system.
set -eu
command -v apt-get >/dev/null 2>&1 || exit 0

missing=
for package in gcc libc6-dev pkg-config xvfb xauth libgl1-mesa-dev libgl1-mesa-dri libglx-mesa0 \
	libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev "$@"; do
	dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086 # One word for each package.
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
