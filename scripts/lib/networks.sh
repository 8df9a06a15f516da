# shellcheck shell=bash
# MediaPipe's networks: Google's npm packages, pinned and checked, then converted to ONNX.

: "${tools:?}" "${build:?}" "${networks:?}" "${originals:?}"

# get_package NAME VERSION SHA256 FILE... unpacks some files of a package into $originals.
get_package() {
	local name=$1 version=$2 sum=$3 tarball=$tools/packages/mediapipe-$1-$2.tgz
	shift 3
	if [[ ! -f $tarball || $(sha256 "$tarball") != "$sum" ]]; then
		say "getting @mediapipe/$name"
		(cd "$tools/packages" && npm pack --loglevel=error "@mediapipe/$name@$version" >/dev/null) ||
			die "could not get @mediapipe/$name@$version from npm: check the network and run this again"
		[[ $(sha256 "$tarball") == "$sum" ]] || die "$tarball does not match its pinned checksum"
	fi
	tar -xzf "$tarball" -C "$originals" --strip-components 1 "${@/#/package/}"
}

make_networks() {
	mkdir -p "$tools/packages" "$originals"
	get_package hands 0.4.1675469240 bdd5be939c60cbd72a49f4b6141407683cf2a67263598e1a44757d70b3dfcb8a \
		hands_solution_packed_assets.data hand_landmark_full.tflite
	get_package face_mesh 0.4.1657299874 c08a7e0742a326285da666cf81d77c8b6f3a181a2ee948cadaf166008e0d3bc7 \
		face_mesh_solution_packed_assets.data
	get_package pose 0.5.1675469404 8bb349a7b3a3ba699df23be804ddd3b3eab810b50b15406894be257859388a84 \
		pose_landmark_lite.tflite
	say "converting the networks"
	"$build/bin/handplay" models import "$originals" "$networks" >/dev/null
}
