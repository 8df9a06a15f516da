# shellcheck shell=bash
# Libraries and programs from conda-forge, installed without root.

: "${root:?}" "${build:?}" "${tools:?}"

# What each environment is for. The lists in scripts/lib/locks pin all that these depend on.
native_packages=('libopencv=4.13.0=headless*' 'ffmpeg=8' 'libheif=1.19' 'onnxruntime-cpp=1.24.2=*cpu' 'pkg-config=0.29.2')
lint_packages=('golangci-lint=2.12.2' 'shellcheck=0.11.0' 'ruff=0.16.9' 'mypy=2.3.0' 'numpy=2' 'websockets=16')
compiler_packages=('cxx-compiler=2.0.0')
go_packages=('go-nocgo=1.26.3')
node_packages=('nodejs=22')
micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0

sha256() {
	if have sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# conda_platform prints conda's name for this kind of machine.
conda_platform() {
	case $(uname -sm) in
	'Linux x86_64') echo linux-64 ;;
	'Linux aarch64') echo linux-aarch64 ;;
	'Darwin arm64') echo osx-arm64 ;;
	'Darwin x86_64') die "ONNX Runtime 1.24 has no build for Intel Macs: use the Dockerfile (on Apple silicon, use a terminal that does not run under Rosetta)" ;;
	*) die "$(uname -sm) is not supported: use Linux, macOS on Apple silicon, or WSL" ;;
	esac
}

fetch_micromamba() {
	local url part=$tools/micromamba.part sum
	url=$micromamba_release/micromamba-$(conda_platform) || exit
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

# lock_file NAME prints the path of an environment's list of exact packages for this platform.
lock_file() { echo "$root/scripts/lib/locks/$(conda_platform)/$1.txt"; }

# pinned NAME PACKAGE... prints the packages, and then the environment's lock file if it has one.
pinned() {
	local lock
	lock=$(lock_file "$1")
	shift
	printf '%s\n' "$@"
	[[ ! -f $lock ]] || cat "$lock"
}

provided() {
	local stamp=$tools/$1/.stamp
	[[ -f $stamp && $(<"$stamp") == "$(pinned "$@")" ]]
}

# create_environment PREFIX PACKAGE...
create_environment() {
	local prefix=$1 manager package
	shift
	manager=$(package_manager) || exit
	rm -rf "$prefix"
	# With --quiet, micromamba would not even say why it failed.
	if ! "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >"$prefix.log" 2>&1; then
		tail -n 15 "$prefix.log"
		die "could not install from conda-forge (see $prefix.log): check the network and run this again"
	fi
	for package; do
		compgen -G "$prefix/conda-meta/${package%%=*}-[0-9a-z]*.json" >/dev/null ||
			die "the install of $package was cut short (see $prefix.log): run this again"
	done
}

# The stamp is written last, so an interrupted install starts again.
install_environment() {
	provided "$@" && return
	local package packages=()
	while read -r package; do packages+=("$package"); done < <(pinned "$@")
	say "installing ${*:2}"
	create_environment "$tools/$1" "${packages[@]}"
	pinned "$@" >"$tools/$1/.stamp"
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
	conda_platform >/dev/null # refuses an unsupported machine before anything is installed
	drop_moved_tools
	if lacks compiler; then
		[[ $OSTYPE != darwin* ]] || die "there is no C++ compiler: run xcode-select --install"
		provide compiler "${compiler_packages[@]}"
	fi
	provide native "${native_packages[@]}"
	if lacks go; then provide go "${go_packages[@]}"; fi
	if lacks node; then provide node "${node_packages[@]}"; fi
	use_tools
}

# install_debian PACKAGE...
install_debian() {
	local as_root=(env DEBIAN_FRONTEND=noninteractive)
	((EUID == 0)) || as_root=(sudo "${as_root[@]}")
	local apt=("${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300)
	have apt-get || return
	say "installing $*"
	"${apt[@]}" update || true # one unreachable source fails the update, and need not matter
	"${apt[@]}" install -y --no-install-recommends "$@"
}

provide_chromium() {
	[[ -n ${HANDPLAY_CHROMIUM:-} || -d '/Applications/Google Chrome.app' ]] && return
	local name
	for name in chromium chromium-browser google-chrome; do have "$name" && return; done
	install_debian chromium || die "the tests need Chromium: install it, or set HANDPLAY_CHROMIUM to its path"
}

provide_other_browsers() {
	have firefox-esr && have WebKitWebDriver && have xvfb-run && return
	install_debian firefox-esr webkit2gtk-driver xvfb xauth gstreamer1.0-plugins-good gstreamer1.0-plugins-bad ||
		say "Firefox and WebKit could not be installed, so their tests cannot run"
}

provide_test_tools() {
	provide lint "${lint_packages[@]}"
	provide_chromium
	provide_other_browsers
}
