// Package tiff decodes TIFF pictures with libtiff. Go's own decoder lacks JPEG compression, CMYK
// and separate planes, which scanners and photo editors write.
package tiff

// #cgo pkg-config: libtiff-4
// #include <stdlib.h>
// #include "memory.h"
import "C"

import (
	"errors"
	"image"
	"runtime"
	"slices"
	"unsafe"
)

// Is reports whether data starts as a TIFF or BigTIFF file does.
func Is(data []byte) bool {
	return len(data) >= 4 && slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(data[:4]))
}

// A Picture is the first page of a file. Its size and pixels are as stored.
type Picture struct {
	Width, Height int
	Orientation   int // as in EXIF
	BlockBytes    int // of the strip or tile that is decoded at once

	data runtime.Pinner
	file *C.memory_file
	tiff *C.TIFF
}

// Open reads a file's header.
func Open(data []byte) (*Picture, error) {
	p := &Picture{file: (*C.memory_file)(C.calloc(1, C.sizeof_memory_file))}
	p.data.Pin(unsafe.SliceData(data))
	p.file.data, p.file.size = (*C.char)(unsafe.Pointer(unsafe.SliceData(data))), C.toff_t(len(data))
	if p.tiff = C.open_memory(p.file); p.tiff == nil {
		defer p.Close()
		return nil, p.err()
	}
	p.Width, p.Height = int(C.field32(p.tiff, C.TIFFTAG_IMAGEWIDTH)), int(C.field32(p.tiff, C.TIFFTAG_IMAGELENGTH))
	p.Orientation = int(C.field16(p.tiff, C.TIFFTAG_ORIENTATION))
	if p.BlockBytes = int(C.TIFFStripSize(p.tiff)); C.TIFFIsTiled(p.tiff) != 0 {
		p.BlockBytes = int(C.TIFFTileSize(p.tiff))
	}
	if C.field16(p.tiff, C.TIFFTAG_PLANARCONFIG) == C.PLANARCONFIG_SEPARATE {
		p.BlockBytes *= int(C.field16(p.tiff, C.TIFFTAG_SAMPLESPERPIXEL))
	}
	return p, nil
}

// Decode returns the pixels.
func (p *Picture) Decode() (image.Image, error) {
	const stopOnError = 1
	img := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	raster := (*C.uint32_t)(unsafe.Pointer(unsafe.SliceData(img.Pix))) // ABGR, which is RGBA on a little-endian machine
	p.file.error[0] = 0
	// libtiff would mirror but never transpose, so it is asked for the file's own orientation.
	if C.TIFFReadRGBAImageOriented(p.tiff, C.uint32_t(p.Width), C.uint32_t(p.Height), raster, C.int(p.Orientation), stopOnError) == 0 {
		return nil, p.err()
	}
	return img, nil
}

// Close frees the picture.
func (p *Picture) Close() {
	if p.tiff != nil {
		C.TIFFClose(p.tiff)
	}
	C.free(unsafe.Pointer(p.file))
	p.data.Unpin()
}

func (p *Picture) err() error { return errors.New(C.GoString(&p.file.error[0])) }
