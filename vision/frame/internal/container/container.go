// Package container tells whether a file is a video, and whether all of it is there.
//
// FFmpeg reports the end of a truncated video as it does the end of a whole one, and a frame count
// cannot tell them apart: browsers write none. The container's own lengths can.
package container

import (
	"encoding/binary"
	"io"
	"math/bits"
	"strings"
)

// A State is what is known of a file.
type State int

// The states. A format that states no lengths, such as an MPEG stream, is taken to be whole.
const (
	Unknown State = iota // not a video container
	Whole
	Truncated
)

// Inspect looks at the outline of a file of the given size.
func Inspect(r io.ReaderAt, size int64) State {
	const packet, sync = 188, 0x47 // of an MPEG transport stream
	f := file{r, size}
	head := string(f.read(0, 2*packet))
	at := func(offset int, signs ...string) bool {
		for _, sign := range signs {
			if len(head) > offset && strings.HasPrefix(head[offset:], sign) {
				return true
			}
		}
		return false
	}
	switch {
	case at(4, "ftyp", "moov", "mdat", "wide", "free", "skip", "styp"):
		return f.boxes()
	case at(0, "\x1a\x45\xdf\xa3"):
		return f.elements()
	case at(0, "RIFF") && at(8, "AVI ", "WAVE"):
		if n := binary.LittleEndian.Uint32([]byte(head[4:])); n != 1<<32-1 && int64(n)+8 > size {
			return Truncated
		}
		return Whole
	case at(0, "OggS", "FLV", "YUV4MPEG2", "GIF8", "ID3", "fLaC", "\x00\x00\x01\xba", "\x30\x26\xb2\x75"),
		len(head) == 2*packet && (head[0] == sync && head[packet] == sync || head[4] == sync && head[packet+8] == sync):
		return Whole
	}
	return Unknown
}

type file struct {
	io.ReaderAt
	size int64
}

// read returns up to n bytes. One that cannot be read counts as missing.
func (f file) read(at int64, n int) []byte {
	b := make([]byte, n)
	n, _ = f.ReadAt(b, at)
	return b[:n]
}

// boxes walks the top level of an MP4 or QuickTime file.
func (f file) boxes() State {
	indexed := false
	for at := int64(0); at < f.size; {
		head := f.read(at, 16)
		if len(head) < 8 {
			break
		}
		name, size := string(head[4:8]), uint64(binary.BigEndian.Uint32(head))
		switch {
		case size == 0:
			size = uint64(f.size - at)
		case size == 1 && len(head) == 16:
			size = binary.BigEndian.Uint64(head[8:])
		}
		if size < 8 || size > uint64(f.size-at) {
			// Some phones append notes of their own that are not boxes.
			if name == "mdat" || name == "moof" || name == "moov" {
				return Truncated
			}
			break
		}
		indexed = indexed || name == "moov"
		at += int64(size)
	}
	if !indexed {
		return Truncated
	}
	return Whole
}

// elements walks a Matroska or WebM file. A live recorder leaves the lengths of the segment and
// its clusters unknown, and then their children are walked in turn. Chrome hands a recording over
// in pieces that end inside an element's header, so only a missing body shows truncation there.
func (f file) elements() State {
	const segment = "\x18\x53\x80\x67"
	atHeader := Truncated
	for at := int64(0); at < f.size; {
		head := f.read(at, 16)
		id := width(head)
		if id > 4 && len(head) > 0 {
			return Whole // padding, or damage that the decoder will skip
		}
		if id >= len(head) {
			return atHeader
		}
		n := width(head[id:])
		if n > 8 || id+n > len(head) {
			return atHeader
		}
		var size int64
		for _, b := range head[id : id+n] {
			size = size<<8 | int64(b)
		}
		unknown := int64(1)<<(7*n) - 1
		size &= unknown
		at += int64(id + n)
		switch {
		case size == unknown:
			atHeader = Whole
		case size > f.size-at:
			return Truncated
		case string(head[:id]) == segment:
			return Whole
		default:
			at += size
		}
	}
	return Whole
}

// width returns how many bytes the variable-length number at the start of b has.
func width(b []byte) int {
	if len(b) == 0 {
		return 1
	}
	return bits.LeadingZeros8(b[0]) + 1
}
