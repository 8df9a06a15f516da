package frame

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/handplay/handplay/vision/frame/internal/exif"
	"github.com/handplay/handplay/vision/frame/internal/turbojpeg"
)

// Size returns the upright size of a picture from its header. With it, what was found in a frame
// decoded at reduced size can be placed on the original.
func Size(data []byte) (width, height int, err error) {
	if jpeg, err := turbojpeg.Open(data); err == nil {
		width, height = jpeg.Width, jpeg.Height
		jpeg.Close()
	} else if width, height, _, err = measure(data); err != nil {
		return 0, 0, damaged(err)
	}
	if orientation(exif.Orientation(data)) >= transposed {
		return height, width, nil
	}
	return width, height, nil
}

// measure returns a picture's size as stored, and the name of its format.
func measure(data []byte) (width, height int, format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	// Go refuses even the header of a 16-bit or run-length BMP, but the size is where it always is.
	const infoHeader, widthAt, heightAt = 40, 18, 22
	if format == "bmp" && len(data) > infoHeader && data[widthAt-4] >= infoHeader {
		field := func(at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }
		return field(widthAt), max(field(heightAt), -field(heightAt)), format, nil
	}
	return config.Width, config.Height, format, err
}
