# shellcheck shell=bash
# Libraries and programs from conda-forge, installed without root.

: "${build:?}" "${tools:?}"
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
	have curl || die "set-up needs curl, or micromamba, mamba or conda: install one and run this again"
	say "getting micromamba"
	if ! curl -fsSL --retry 2 --connect-timeout 20 -o "$part" "$url" || ! sum=$(curl -fsSL --retry 2 --connect-timeout 20 "$url.sha256"); then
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

provided() {
	local stamp=$tools/$1/.stamp
	shift
	[[ -f $stamp && $(<"$stamp") == "$*" ]]
}

# The stamp is written last, so an interrupted install starts again.
install_environment() {
	provided "$@" && return
	local prefix=$tools/$1 manager package
	shift
	manager=$(package_manager) || exit
	say "installing $*"
	rm -rf "$prefix"
	# With --quiet, micromamba would not even say why it failed.
	if ! "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >"$prefix.log" 2>&1; then
		tail -n 15 "$prefix.log"
		die "could not install $* from conda-forge (see $prefix.log): check the network and run this again"
	fi
	for package; do
		compgen -G "$prefix/conda-meta/${package%%=*}-[0-9]*.json" >/dev/null ||
			die "the install of $package was cut short (see $prefix.log): run this again"
	done
	echo "$*" >"$prefix/.stamp"
}

# provide NAME PACKAGE... makes the environment $tools/NAME. Checkouts may share $tools, so it has a
# lock of its own.
provide() {
	provided "$@" || locked "$tools" install_environment "$@"
}

# Environments hold their own path, so those that moved with the checkout are made again.
drop_moved_tools() {
	local place=$build/place
	[[ ! -f $place || $(<"$place") == "$build" ]] || rm -rf "$build"/tools/{native,go,node,compiler,lint}
	echo "$build" >"$place"
}

# at_least MAJOR MINOR TEXT reports whether the first version number in TEXT is that new.
at_least() {
	[[ $3 =~ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] >= $1 * 1000 + $2))
}

has_go() { at_least 1 26 "$(GOTOOLCHAIN=local go version 2>/dev/null)"; }
has_node() { at_least 20 19 "$(node --version 2>/dev/null)" && have npm; }
has_compiler() { "${CXX:-c++}" --version >/dev/null 2>&1; }

# lacks NAME reports whether set-up supplies a tool. One that it has begun to install may answer on
# PATH and still be half there.
lacks() { [[ -d $tools/$1 ]] || ! "has_$1"; }

provide_build_tools() {
	drop_moved_tools
	if lacks compiler; then
		[[ $OSTYPE != darwin* ]] || die "there is no C++ compiler: run xcode-select --install"
		provide compiler 'cxx-compiler=2.0.0'
	fi
	provide native "${native_packages[@]}"
	if lacks go; then provide go 'go-nocgo=1.26.3'; fi
	if lacks node; then provide node 'nodejs=22'; fi
	use_tools
}

provide_chromium() {
	[[ -n ${HANDPLAY_CHROMIUM:-} || -d '/Applications/Google Chrome.app' ]] && return
	local name as_root=(env DEBIAN_FRONTEND=noninteractive)
	for name in chromium chromium-browser google-chrome; do have "$name" && return; done
	((EUID == 0)) || as_root=(sudo "${as_root[@]}")
	say "installing Chromium"
	local apt=("${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300)
	# One unreachable source fails the update, and need not matter.
	have apt-get && { "${apt[@]}" update || true; } && "${apt[@]}" install -y --no-install-recommends chromium && return
	die "the tests need Chromium: install it, or set HANDPLAY_CHROMIUM to its path"
}

provide_test_tools() {
	provide lint "${lint_packages[@]}"
	provide_chromium
}
