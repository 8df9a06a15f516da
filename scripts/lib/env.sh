# shellcheck shell=bash
# Where things are, and the environment in which the project builds. The caller sets root.

: "${root:?}"
build=$root/.build

# Compiler flags and conda's launchers cannot hold a path with a space in it, so such a checkout
# keeps its tools in the user's cache.
case $root in
*[!A-Za-z0-9/._+-]*) tools=${HANDPLAY_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/handplay/tools} ;;
*) tools=${HANDPLAY_TOOLS:-$build/tools} ;;
esac
native=$tools/native

export PATH=$tools/go/bin:$tools/node/bin:$tools/compiler/bin:$tools/lint/bin:$PATH:$native/bin
export PKG_CONFIG=$native/bin/pkg-config PKG_CONFIG_PATH=$native/lib/pkgconfig
export CGO_ENABLED=1 CGO_LDFLAGS="-L$native/lib -Wl,-rpath,$native/lib"
[[ $OSTYPE == darwin* ]] || CGO_LDFLAGS+=" -Wl,-rpath-link,$native/lib"
export GOFLAGS="-trimpath -buildvcs=false -tags=gocv_specific_modules,gocv_videoio"
networks=$build/share/handplay/networks
originals=$build/tflite

say() { printf 'handplay: %s\n' "$*" >&2; }

die() {
	say "$@"
	exit 1
}

have() { command -v "$1" >/dev/null; }

# enter readies the shell for go test and other programs that are not the built command.
enter() {
	export HANDPLAY_NETWORKS=$networks HANDPLAY_TEST_TFLITE=$originals
}
