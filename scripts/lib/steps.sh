# shellcheck shell=bash
# A lock and a small make, which let set-up be interrupted anywhere or run twice at once.

: "${root:?}" "${build:?}" "${tools:?}"

# take_lock [-n] locks descriptor 9; with -n it fails rather than wait. macOS has Perl but no flock.
take_lock() {
	if have flock; then
		flock "$@" 9
	else
		perl -MFcntl=:flock -e 'flock(STDIN, LOCK_EX | (@ARGV ? LOCK_NB : 0)) or exit 1' -- "$@" <&9
	fi
}

# locked FOLDER COMMAND... runs COMMAND while no other is at work in FOLDER, and keeps it away from
# standard input and output, which are handplay's. The kernel frees the lock when COMMAND and its
# children have ended, however they end.
locked() (
	local folder=$1
	shift
	{ mkdir -p "$folder" && : >>"$folder/.lock"; } 2>/dev/null ||
		die "cannot write to $folder: make it writable, or work in a checkout of your own"
	exec 9>>"$folder/.lock"
	if ! take_lock -n; then
		say "waiting for another set-up in $folder"
		take_lock || die "cannot lock $folder/.lock: install flock or Perl"
	fi
	# Bash would carry on after a program that catches Ctrl-C and exits with 0, as micromamba does.
	trap 'exit 130' INT
	cd "$root" || exit
	"$@" >&2 </dev/null
)

# unchanged STAMP PATH... reports whether each PATH is there and untouched since STAMP. The time of
# the last change to an inode cannot be set back by cp or tar, and a folder's shows that a file has
# left it.
unchanged() {
	local stamp=$1 changed
	shift
	changed=$(cd "$root" && find "$@" \( -name node_modules -o -path web/client/dist \) -prune \
		-o -cnewer "$stamp" -print -quit 2>/dev/null) && [[ -z $changed ]]
}

# fresh STEP OUTPUT SOURCE... reports whether STEP was finished in this place, its sources have not
# changed since it started, and its output has not since it ended.
fresh() {
	local stamp=$build/$1 output=$2
	shift 2
	[[ -f $stamp.done && $(<"$stamp.done") == "$root $tools" ]] &&
		unchanged "$stamp.started" "$@" && unchanged "$stamp.done" "$output"
}

# step STEP OUTPUT SOURCE... runs make_STEP unless it is fresh.
step() {
	fresh "$@" && return
	rm -f "$build/$1.done"
	touch "$build/$1.started"
	"make_$1"
	echo "$root $tools" >"$build/$1.done"
}
