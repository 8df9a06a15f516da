# shellcheck shell=bash
# MediaPipe's networks: Google's npm packages, pinned and checked, then converted to ONNX.

: "${tools:?}" "${build:?}" "${networks:?}" "${originals:?}"

# download NAME VERSION SHA256 TARBALL
download() {
	say "getting @mediapipe/$1"
	npm pack --no-update-notifier --loglevel=error --pack-destination "${4%/*}" "@mediapipe/$1@$2" >/dev/null ||
		die "could not get @mediapipe/$1@$2 from npm: check the network and run this again"
	[[ $(sha256 "$4") == "$3" ]] || die "$4 does not match its pinned checksum: check which registry npm uses"
}

# get_package NAME VERSION SHA256 FILE... unpacks some files of a package into $originals.
get_package() {
	local tarball=$tools/packages/mediapipe-$1-$2.tgz
	[[ -f $tarball && $(sha256 "$tarball") == "$3" ]] || locked "$tools/packages" download "$1" "$2" "$3" "$tarball"
	shift 3
	tar -xzf "$tarball" -C "$originals" --no-same-owner --strip-components 1 "${@/#/package/}"
}

get_networks() {
	mkdir -p "$originals"
	# The hand networks are for the converter's tests, and for the comparison with MediaPipe.
	get_package hands 0.4.1675469240 bdd5be939c60cbd72a49f4b6141407683cf2a67263598e1a44757d70b3dfcb8a \
		hands_solution_packed_assets.data hand_landmark_full.tflite
	get_package face_mesh 0.4.1657299874 c08a7e0742a326285da666cf81d77c8b6f3a181a2ee948cadaf166008e0d3bc7 \
		face_mesh_solution_packed_assets.data
	get_package pose 0.5.1675469404 8bb349a7b3a3ba699df23be804ddd3b3eab810b50b15406894be257859388a84 \
		pose_landmark_lite.tflite
}

make_networks() {
	get_networks
	say "converting the networks"
	"$build/bin/handplay" models import "$originals" "$networks" >/dev/null
}
