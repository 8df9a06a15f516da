// Package exif finds which way up a picture was taken.
package exif

import (
	"bytes"
	"encoding/binary"
)

const (
	upright        = 1
	orientationTag = 0x0112
	preamble       = "Exif\x00\x00"
)

// Orientation returns the EXIF orientation of a JPEG, PNG or WebP file, from 1 to 8. It is 1,
// upright, when the file does not say.
func Orientation(file []byte) int {
	var tiff []byte
	switch {
	case bytes.HasPrefix(file, []byte("\xff\xd8")):
		tiff = inJPEG(skip(file, 2))
	case bytes.HasPrefix(file, []byte("\x89PNG")):
		tiff = inPNG(skip(file, 8))
	case bytes.HasPrefix(file, []byte("RIFF")):
		tiff = inWebP(skip(file, 12))
	}
	return inTIFF(bytes.TrimPrefix(tiff, []byte(preamble)))
}

func skip(b []byte, n uint64) []byte { return b[min(n, uint64(len(b))):] }

func inJPEG(b []byte) []byte {
	const fill, app1, startOfScan = 0xff, 0xe1, 0xda
	for len(b) >= 4 && b[0] == fill && b[1] != startOfScan {
		switch {
		case b[1] == fill:
			b = b[1:]
		case b[1] == app1 && bytes.HasPrefix(b[4:], []byte(preamble)):
			return b[4:]
		default:
			b = skip(b, 2+uint64(binary.BigEndian.Uint16(b[2:])))
		}
	}
	return nil
}

func inPNG(b []byte) []byte {
	const framing = 12 // length, name and checksum
	for ; len(b) >= framing; b = skip(b, framing+uint64(binary.BigEndian.Uint32(b))) {
		if string(b[4:8]) == "eXIf" {
			return b[8:]
		}
	}
	return nil
}

func inWebP(b []byte) []byte {
	for len(b) >= 8 {
		if string(b[:4]) == "EXIF" {
			return b[8:]
		}
		size := uint64(binary.LittleEndian.Uint32(b[4:]))
		b = skip(b, 8+size+size%2)
	}
	return nil
}

func inTIFF(b []byte) int {
	const headerSize, entrySize, valueAt = 8, 12, 8
	if len(b) < headerSize {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if b[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := skip(b, uint64(order.Uint32(b[4:])))
	if len(directory) < 2 {
		return upright
	}
	entry := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entry) >= entrySize; n, entry = n-1, entry[entrySize:] {
		if value := order.Uint16(entry[valueAt:]); order.Uint16(entry) == orientationTag && value >= 1 && value <= 8 {
			return int(value)
		}
	}
	return upright
}
