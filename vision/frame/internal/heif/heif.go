// Package heif decodes HEIC and AVIF pictures with libheif.
package heif

// #cgo pkg-config: libheif
// #include <libheif/heif.h>
import "C"

import (
	"errors"
	"image"
	"io"
	"runtime"
	"unsafe"
)

// Is reports whether data starts as a HEIC or AVIF file does.
func Is(data []byte) bool {
	return len(data) > 0 && C.heif_has_compatible_filetype(first(data), C.int(min(len(data), 1024))).code == C.heif_error_Ok
}

// A Picture is the main picture of a file. libheif applies the file's rotation and mirroring, both
// to the size and to the pixels.
type Picture struct {
	Width, Height int
	Deep          bool // it has more than eight bits a channel

	data    runtime.Pinner // libheif reads the file's bytes where they are
	file    *C.struct_heif_context
	handle  *C.struct_heif_image_handle
	decoded *C.struct_heif_image
}

// Open reads a file's header.
func Open(data []byte) (*Picture, error) {
	p := &Picture{file: C.heif_context_alloc()}
	p.data.Pin(first(data))
	C.heif_context_set_max_decoding_threads(p.file, 0) // callers spread whole pictures over the cores
	var handle *C.struct_heif_image_handle
	err := check(C.heif_context_read_from_memory_without_copy(p.file, unsafe.Pointer(first(data)), C.size_t(len(data)), nil))
	if err == nil {
		err = check(C.heif_context_get_primary_image_handle(p.file, &handle)) //nolint:gocritic // misreads the code that cgo generates
	}
	if p.handle = handle; err != nil {
		p.Close()
		return nil, err
	}
	p.Width, p.Height = int(C.heif_image_handle_get_width(handle)), int(C.heif_image_handle_get_height(handle))
	p.Deep = C.heif_image_handle_get_luma_bits_per_pixel(handle) > 8
	return p, nil
}

// Decode returns the pixels, which are valid until Close. It may be called once.
func (p *Picture) Decode() (image.Image, error) {
	options := C.heif_decoding_options_alloc()
	defer C.heif_decoding_options_free(options)
	options.convert_hdr_to_8bit = 1
	var decoded *C.struct_heif_image
	status := C.heif_decode_image(p.handle, &decoded, C.heif_colorspace_RGB, C.heif_chroma_interleaved_RGBA, options) //nolint:gocritic // as above
	if err := check(status); err != nil {
		return nil, err
	}
	p.decoded = decoded
	var stride C.int
	pix := C.heif_image_get_plane_readonly(decoded, C.heif_channel_interleaved, &stride)
	width, height := C.heif_image_get_width(decoded, C.heif_channel_interleaved), C.heif_image_get_height(decoded, C.heif_channel_interleaved)
	if pix == nil || width <= 0 || height <= 0 {
		return nil, errors.New("it has no pixels")
	}
	return &image.NRGBA{
		Pix: unsafe.Slice((*byte)(pix), int(stride)*int(height)), Stride: int(stride), Rect: image.Rect(0, 0, int(width), int(height)),
	}, nil
}

// Close frees the picture.
func (p *Picture) Close() {
	C.heif_image_release(p.decoded)
	C.heif_image_handle_release(p.handle)
	C.heif_context_free(p.file)
	p.data.Unpin()
}

func first(b []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(b)) }

func check(status C.struct_heif_error) error {
	switch {
	case status.code == C.heif_error_Ok:
		return nil
	case status.subcode == C.heif_suberror_End_of_data:
		return io.ErrUnexpectedEOF
	}
	return errors.New(C.GoString(status.message))
}
