# shellcheck shell=bash
# The tree that scripts/package archives and scripts/install copies. It works wherever it is put.

: "${root:?}" "${build:?}" "${native:?}" "${networks:?}"

# make_tree FOLDER
make_tree() {
	local tree=$1 program=$1/bin/handplay doc=$1/share/doc/handplay
	umask 022
	mkdir -p "$tree"/{bin,lib/handplay,share/handplay/networks} "$doc/licences" \
		"$tree"/share/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}

	say "linking"
	PATH=$PATH:$root/scripts/lib go build -ldflags "-s -w -extld portable-linker -X main.version=$(version)" -o "$program" ./cmd/handplay
	say "gathering the libraries and their licences"
	go run ./scripts/internal/gather "$native" "$program" "$tree/lib/handplay" "$doc/licences"
	cp "$networks"/*.onnx "$tree/share/handplay/networks"
	cp web/client/dist/assets/licences.txt "$doc/licences/browser.txt"
	cp LICENSE NOTICE "$doc"

	"$program" completion bash >"$tree/share/bash-completion/completions/handplay"
	"$program" completion zsh >"$tree/share/zsh/site-functions/_handplay"
	"$program" completion fish >"$tree/share/fish/vendor_completions.d/handplay.fish"
	chmod -R u+w,go=rX "$tree"
}

# absolute PATH, since set-up works from the top of the checkout.
absolute() {
	if [[ $1 == /* ]]; then echo "$1"; else echo "$PWD/$1"; fi
}

make_writable() {
	(umask 022 && mkdir -p "$1") 2>/dev/null && [[ -w $1 ]] && return
	die "cannot write to $1: choose a folder of your own"
}

# work_folder FOLDER makes a place for unfinished work, from which a move into FOLDER is atomic.
work_folder() {
	make_writable "$1" && mktemp -d "${1%/}/.handplay.XXXXXX"
}
