# shellcheck shell=bash
# Brings a checkout up to date: tools, the browser client, the command and the networks. Every step
# marks itself done last, so set-up can be interrupted anywhere.

: "${root:?}"
# shellcheck source=scripts/lib/env.sh
. "$root/scripts/lib/env.sh"
# shellcheck source=scripts/lib/tools.sh
. "$root/scripts/lib/tools.sh"
# shellcheck source=scripts/lib/networks.sh
. "$root/scripts/lib/networks.sh"

# locked COMMAND... runs one set-up at a time. The lock is a link that names its owner, which works
# where there is no flock and shows when the owner has died.
locked() (
	local lock=$tools/lock owner waited=
	mkdir -p "$tools" "$build" || die "cannot write to $build: make the checkout writable"
	until ln -s $$ "$lock" 2>/dev/null; do
		[[ -w $tools ]] || die "cannot write to $tools: make it writable, or set HANDPLAY_TOOLS"
		owner=$(readlink "$lock") || continue
		if [[ $owner == "$$" ]] || ! kill -0 "$owner" 2>/dev/null; then
			[[ $(readlink "$lock") != "$owner" ]] || rm -f "$lock"
			continue
		fi
		[[ -n $waited ]] || say "waiting for another set-up (process $owner)"
		waited=1
		sleep 0.2
	done
	trap 'rm -f "$tools/lock"' EXIT
	cd "$root" || exit
	"$@" >&2 </dev/null
)

# fresh STEP SOURCE... reports whether STEP was last done after every change to its sources. A
# folder's own time shows that a file has left it.
fresh() {
	local stamp=$build/$1.done
	shift
	[[ -f $stamp && -z $(cd "$root" && find "$@" -name node_modules -prune -o -newer "$stamp" -print -quit 2>/dev/null) ]]
}

# step STEP SOURCE... runs make_STEP unless it is fresh. The stamp has the time of the start, so a
# file saved meanwhile counts as changed.
step() {
	fresh "$@" && return
	rm -f "$build/$1.done"
	touch "$build/$1.started"
	"make_$1"
	mv "$build/$1.started" "$build/$1.done"
}

make_modules() {
	say "installing the browser client's packages"
	npm --prefix web/client ci --include=dev --no-audit --no-fund --loglevel=error
}

make_client() {
	say "bundling the browser client"
	npm --prefix web/client run --silent build
}

make_command() {
	say "building (the first time takes a few minutes)"
	local version
	version=$(git describe --tags --always --dirty 2>/dev/null) || version=unknown
	go build -ldflags "-X main.version=$version" -o "$build/bin/handplay.new" ./cmd/handplay
	mv "$build/bin/handplay.new" "$build/bin/handplay"
}

command_sources=(go.mod go.sum cmd gameplay internal models vision web scripts/lib)
network_sources=(models scripts/lib/networks.sh)

# A checkout that was moved still points at the libraries in its old place.
in_place() {
	[[ -x $build/bin/handplay && -f $networks/palm.onnx && -f $native/.stamp && -f $build/tools.path && $(<"$build/tools.path") == "$tools" ]]
}

update() {
	if ! in_place; then
		[[ ! -f $build/tools.path || $(<"$build/tools.path") == "$tools" ]] || rm -f "$build"/tools/*/.stamp
		rm -f "$build/command.done" "$build/networks.done"
	fi
	provide_build_tools
	echo "$tools" >"$build/tools.path"
	if [[ -f web/client/package.json ]]; then
		[[ -d web/client/node_modules ]] || rm -f "$build/modules.done"
		step modules web/client/package-lock.json
		step client web/client
	fi
	step command "${command_sources[@]}"
	step networks "${network_sources[@]}"
}

set_up() {
	in_place && fresh command "${command_sources[@]}" && fresh networks "${network_sources[@]}" && return
	locked update
}
