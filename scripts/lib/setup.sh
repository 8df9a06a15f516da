# shellcheck shell=bash
# Brings a checkout up to date: tools, the browser client, the command and the networks.

: "${root:?}"
# shellcheck source=scripts/lib/env.sh
. "$root/scripts/lib/env.sh"
# shellcheck source=scripts/lib/steps.sh
. "$root/scripts/lib/steps.sh"
# shellcheck source=scripts/lib/tools.sh
. "$root/scripts/lib/tools.sh"
# shellcheck source=scripts/lib/networks.sh
. "$root/scripts/lib/networks.sh"

make_modules() {
	say "installing the browser client's packages"
	npm --prefix web/client ci --include=dev --no-audit --no-fund --no-update-notifier --loglevel=error ||
		die "could not install the browser client's packages: check the network and run this again"
}

make_client() {
	say "bundling the browser client"
	npm --prefix web/client run --silent build
}

# version names the build. HANDPLAY_VERSION is for sources that come without their history.
version() {
	if [[ -n ${HANDPLAY_VERSION:-} ]]; then
		echo "$HANDPLAY_VERSION"
	elif [[ ! -e $root/.git ]] || ! git -C "$root" describe --tags --always --dirty 2>/dev/null; then
		echo unknown
	fi
}

make_command() {
	say "building (the first time takes a few minutes)"
	local new=$build/bin/handplay.new
	rm -f "$new" # go would take a half-written one for up to date
	go build -ldflags "-X main.version=$(version)" -o "$new" ./cmd/handplay
	mv -f "$new" "$build/bin/handplay"
}

# each_step VERB calls VERB with each step's name, output and sources, in order.
# The bundle is no source of anything, so as an output it is spelt in a way that is not skipped.
each_step() {
	"$1" modules web/client/node_modules/.package-lock.json web/client/package-lock.json
	"$1" client web/client/dist/. web/client vision "$build/modules.done"
	"$1" command "$build/bin/handplay" go.mod go.sum cmd gameplay internal models vision web \
		scripts/lib "$build/client.done" "$native/.stamp"
	"$1" networks "$networks" models scripts/lib/networks.sh
}

update() {
	provide_build_tools
	each_step step
}

fresh_or_exit() { fresh "$@" || exit; }

set_up() {
	(each_step fresh_or_exit) && return
	plain_path "$tools" ||
		die "cannot keep tools in $tools: set HANDPLAY_TOOLS to a full path of plain letters, with no spaces"
	locked "$build" update
	use_tools
}
