# shellcheck shell=bash
# Libraries and programs from conda-forge, installed without root.

: "${tools:?}"
native_packages=('libopencv=4.13.0=headless*' 'onnxruntime-cpp=1.24.2=*cpu' 'pkg-config=0.29.2')
lint_packages=('golangci-lint=2.12.2' 'shellcheck=0.11.0')
micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0

sha256() {
	if have sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

fetch_micromamba() {
	local platform
	case $(uname -sm) in
	'Linux x86_64') platform=linux-64 ;;
	'Linux aarch64') platform=linux-aarch64 ;;
	'Darwin x86_64') platform=osx-64 ;;
	'Darwin arm64') platform=osx-arm64 ;;
	*) die "$(uname -sm) is not supported: use Linux, macOS or WSL" ;;
	esac
	local url=$micromamba_release/micromamba-$platform part=$tools/micromamba.part sum
	say "getting micromamba"
	if ! curl -fsSL --retry 2 -o "$part" "$url" || ! sum=$(curl -fsSL --retry 2 "$url.sha256"); then
		die "could not download $url: put micromamba, mamba or conda on PATH and run this again"
	fi
	[[ $(sha256 "$part") == "${sum%% *}" ]] || die "$url does not match its checksum: run this again"
	chmod +x "$part"
	mv "$part" "$tools/micromamba"
}

package_manager() {
	command -v micromamba || command -v mamba || command -v conda || {
		[[ -x $tools/micromamba ]] || fetch_micromamba
		echo "$tools/micromamba"
	}
}

# provide NAME PACKAGE... makes the environment $tools/NAME. Its stamp is written last, so an
# interrupted install starts again.
provide() {
	local prefix=$tools/$1 manager
	shift
	[[ -f $prefix/.stamp && $(<"$prefix/.stamp") == "$*" ]] && return
	manager=$(package_manager) || exit
	say "installing $*"
	rm -rf "$prefix"
	"$manager" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
		die "could not install $* from conda-forge: check the network and run this again"
	echo "$*" >"$prefix/.stamp"
}

# at_least MAJOR MINOR TEXT reports whether the first version number in TEXT is that new.
at_least() {
	[[ $3 =~ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] >= $1 * 1000 + $2))
}

provide_build_tools() {
	provide native "${native_packages[@]}"
	at_least 1 26 "$(GOTOOLCHAIN=local go version 2>/dev/null)" || provide go 'go-nocgo=1.26.3'
	at_least 20 19 "$(node --version 2>/dev/null)" && have npm || provide node 'nodejs=22'
	have c++ || provide compiler cxx-compiler
	hash -r
}

provide_chromium() {
	[[ -n ${HANDPLAY_CHROMIUM:-} || -d '/Applications/Google Chrome.app' ]] && return
	local name as_root=(env DEBIAN_FRONTEND=noninteractive)
	for name in chromium chromium-browser google-chrome; do have "$name" && return; done
	((EUID == 0)) || as_root=(sudo "${as_root[@]}")
	say "installing Chromium"
	if ! have apt-get || ! "${as_root[@]}" apt-get update -qq || ! "${as_root[@]}" apt-get install -y -qq chromium; then
		die "the tests need Chromium: install it, or set HANDPLAY_CHROMIUM to its path"
	fi
}

provide_test_tools() {
	provide lint "${lint_packages[@]}"
	provide_chromium
}
