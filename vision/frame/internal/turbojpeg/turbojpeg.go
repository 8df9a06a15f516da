// Package turbojpeg calls libjpeg-turbo, the JPEG library under OpenCV, directly.
//
// OpenCV's own wrapper prints libjpeg's warnings on standard error, fills the rest of a truncated
// picture with grey, and copies both the file and the pixels. Every live frame comes this way.
package turbojpeg

// #cgo pkg-config: libturbojpeg
// #include <turbojpeg.h>
// static tjhandle newHandle(int kind) { return tj3Init(kind); } // a macro in later versions
import "C"

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unsafe"
)

// maxScans bounds the work that a small progressive file can ask for. Encoders write about ten.
const maxScans = 100

const startOfScan, endOfImage = "\xff\xda", "\xff\xd9"

var errNoMemory = errors.New("out of memory")

// A Picture is a JPEG whose header has been read.
type Picture struct {
	Width, Height int
	CMYK          bool // such a picture cannot be decoded here
	Progressive   bool
	// BufferBytes is the memory that decoding needs besides the pixels. A progressive picture keeps
	// all its coefficients until the last scan, at whatever size it is decoded.
	BufferBytes int

	handle C.tjhandle
	data   []byte
}

// Open reads the header of a JPEG.
func Open(data []byte) (*Picture, error) {
	p := &Picture{handle: C.newHandle(C.TJINIT_DECOMPRESS), data: data}
	if p.handle == nil {
		return nil, errNoMemory
	}
	C.tj3Set(p.handle, C.TJPARAM_SCANLIMIT, maxScans)
	if err := check(p.handle, C.tj3DecompressHeader(p.handle, first(data), C.size_t(len(data)))); err != nil {
		p.Close()
		return nil, err
	}
	p.Width, p.Height = int(C.tj3Get(p.handle, C.TJPARAM_JPEGWIDTH)), int(C.tj3Get(p.handle, C.TJPARAM_JPEGHEIGHT))
	space := C.tj3Get(p.handle, C.TJPARAM_COLORSPACE)
	p.CMYK = space == C.TJCS_CMYK || space == C.TJCS_YCCK
	if p.Progressive = C.tj3Get(p.handle, C.TJPARAM_PROGRESSIVE) == 1; p.Progressive || !interleaved(data) {
		const bytesPerSample = 2
		samples := p.Width * p.Height * 3
		if n := C.tj3YUVBufSize(C.int(p.Width), 1, C.int(p.Height), C.tj3Get(p.handle, C.TJPARAM_SUBSAMP)); n > 0 {
			samples = int(n)
		}
		p.BufferBytes = bytesPerSample * samples
	}
	return p, nil
}

// interleaved reports whether the first scan holds all of a picture's colours, as it does in nearly
// every baseline file. A grey picture counts as not interleaved.
func interleaved(data []byte) bool {
	const marker, componentsAt = 2, 4
	for rest := data[marker:]; len(rest) > componentsAt && rest[0] == 0xff; {
		if bytes.HasPrefix(rest, []byte(startOfScan)) {
			return rest[componentsAt] >= 3
		}
		rest = rest[min(marker+int(binary.BigEndian.Uint16(rest[marker:])), len(rest)):]
	}
	return false
}

// Close frees the decoder.
func (p *Picture) Close() { C.tj3Destroy(p.handle) }

// Decode writes the picture as BGR pixels, with its sides divided by 1, 2, 4 or 8 and rounded up.
func (p *Picture) Decode(pix []byte, by int) error {
	if width, height := (p.Width+by-1)/by, (p.Height+by-1)/by; len(pix) < 3*width*height {
		return io.ErrShortBuffer
	}
	if err := check(p.handle, C.tj3SetScalingFactor(p.handle, C.tjscalingfactor{num: 1, denom: C.int(by)})); err != nil {
		return err
	}
	status := C.tj3Decompress8(p.handle, first(p.data), C.size_t(len(p.data)), first(pix), 0, C.TJPF_BGR)
	// Only the first warning is kept, so a harmless one can hide that the last scan has no end.
	if status != 0 && bytes.LastIndex(p.data, []byte(endOfImage)) < bytes.LastIndex(p.data, []byte(startOfScan)) {
		return io.ErrUnexpectedEOF
	}
	return check(p.handle, status)
}

// Encode compresses BGR pixels.
func Encode(pix []byte, width, height, quality int) ([]byte, error) {
	handle := C.newHandle(C.TJINIT_COMPRESS)
	if handle == nil {
		return nil, errNoMemory
	}
	defer C.tj3Destroy(handle)
	C.tj3Set(handle, C.TJPARAM_QUALITY, C.int(quality))
	C.tj3Set(handle, C.TJPARAM_SUBSAMP, C.TJSAMP_420)

	var out *C.uchar
	var size C.size_t
	status := C.tj3Compress8(handle, first(pix), C.int(width), 0, C.int(height), C.TJPF_BGR, &out, &size) //nolint:gocritic // misreads the code that cgo generates
	defer C.tj3Free(unsafe.Pointer(out))
	if err := check(handle, status); err != nil {
		return nil, err
	}
	return C.GoBytes(unsafe.Pointer(out), C.int(size)), nil
}

func first(b []byte) *C.uchar { return (*C.uchar)(unsafe.SliceData(b)) }

// check passes the warnings that ordinary cameras' files raise, such as stray bytes between
// segments, but not those which mean that pixels are missing.
func check(handle C.tjhandle, status C.int) error {
	if status == 0 {
		return nil
	}
	message := C.GoString(C.tj3GetErrorStr(handle))
	switch {
	case strings.Contains(strings.ToLower(message), "premature end"):
		return io.ErrUnexpectedEOF
	case C.tj3GetErrorCode(handle) == C.TJERR_WARNING && harmless(message):
		return nil
	}
	return errors.New(message)
}

func harmless(warning string) bool {
	for _, sign := range []string{"extraneous bytes", "Invalid SOS parameters", "unknown JFIF revision", "Unknown Adobe color", "bad ICC marker"} {
		if strings.Contains(warning, sign) {
			return true
		}
	}
	return false
}
