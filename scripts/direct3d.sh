#!/bin/sh
# Runs a Windows program on Direct3D 11, under Wine 10. It needs a display, and suits go test's -exec.
#   direct3d.sh PROGRAM [ARGUMENTS]
# Wine comes from a Debian 13 tree, which is made on first use and kept in the user's cache folder.
set -eu
cache=${XDG_CACHE_HOME:-$HOME/.cache}/facet
tree=$cache/wine

install_wine() {
	# shellcheck disable=SC2016 # apt expands it.
	mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
	if [ -z "$mirror" ]; then
		echo "apt knows no Debian mirror to fetch Wine from. On Debian, run apt-get update." >&2
		exit 1
	fi
	sudo=
	[ "$(id -u)" -eq 0 ] || sudo=sudo
	$sudo rm -rf --one-file-system "$tree.partial"
	$sudo mmdebstrap --variant=essential --include=wine,wine64,libgl1,libegl1,libglx-mesa0,libgl1-mesa-dri \
		trixie "$tree.partial" "$mirror"
	mv "$tree.partial" "$tree"
}

mkdir -p "$cache/wine-home"
[ -d "$tree" ] || install_wine

# LLVM's optimiser takes minutes over the code that Wine makes of an indexed uniform array, and Wine's
# command thread spins while it waits.
export GALLIVM_PERF=nopt WINE_D3D_CONFIG=csmt=0

# Ebitengine does not fall back from a library that is named. Wine's server ends with the PID namespace.
# It kills a program that is slow to exit, so start is there to pass on the program's own status.
program=$1
shift
exec bwrap --ro-bind "$tree" / --dev /dev --proc /proc --bind /tmp /tmp --unshare-pid --die-with-parent \
	--bind "$cache/wine-home" /home --setenv HOME /home \
	--ro-bind "$(dirname "$program")" /opt --ro-bind "$PWD" /mnt --chdir /mnt \
	--tmpfs /run --setenv XDG_RUNTIME_DIR /run \
	--ro-bind-try "${XAUTHORITY:-$HOME/.Xauthority}" /run/Xauthority --setenv XAUTHORITY /run/Xauthority \
	--setenv WINEDEBUG "${WINEDEBUG:--all}" --setenv WINEDLLOVERRIDES 'mscoree,mshtml=' \
	--setenv EBITENGINE_GRAPHICS_LIBRARY directx --setenv EBITENGINE_DIRECTX version=11 \
	/usr/bin/wine start /exec "Z:/opt/$(basename "$program")" "$@"
