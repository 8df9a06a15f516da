# shellcheck shell=bash
# Where things are, and the environment in which the project builds. The caller sets root.
# The scripts keep to what bash 3.2 and BSD's tools can do, since macOS has no others.

say() { printf 'handplay: %s\n' "$*" >&2; }

die() {
	say "$@"
	exit 1
}

usage() {
	echo "usage: $*" >&2
	exit 2
}

have() { command -v "$1" >/dev/null; }

# Compiler flags and conda's launchers cannot hold a path with a space or a quote in it.
plain_path() { [[ $1 == /* && $1 != *[!A-Za-z0-9/._+@-]* ]]; }

: "${root:?}"
build=$root/.build
networks=$build/share/handplay/networks
originals=$build/tflite
if plain_path "$root"; then
	tools=${HANDPLAY_TOOLS:-$build/tools}
else
	tools=${HANDPLAY_TOOLS:-${XDG_CACHE_HOME:-${HOME:-/var}/.cache}/handplay/tools}
fi
native=$tools/native

# The pinned tools come first: the machine's own may be of any version.
export PATH=$tools/go/bin:$tools/node/bin:$tools/compiler/bin:$tools/lint/bin:$native/bin:$PATH
export PKG_CONFIG=$native/bin/pkg-config PKG_CONFIG_PATH=$native/lib/pkgconfig
export CGO_ENABLED=1 CGO_LDFLAGS="-L$native/lib -Wl,-rpath,$native/lib"
[[ $OSTYPE == darwin* ]] || CGO_LDFLAGS+=" -Wl,-rpath-link,$native/lib"
export OPENBLAS_NUM_THREADS=1 # OpenCV links it but never calls it here, and its threads spin at start
export GOWORK=off GOFLAGS="-trimpath -buildvcs=false -tags=gocv_specific_modules,gocv_videoio"

# use_tools adapts the shell to the tools that set-up has had to install.
use_tools() {
	hash -r
	if [[ -d $tools/go ]]; then
		# conda-forge's Go would look for the compiler that built it.
		export CC=${CC:-cc} CXX=${CXX:-c++}
		unset GOROOT
	fi
}
use_tools

# enter readies the shell for go test and other programs that are not the built command.
enter() {
	export HANDPLAY_NETWORKS=$networks HANDPLAY_TEST_TFLITE=$originals
}
