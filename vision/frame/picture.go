package frame

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// defaultMaxPixels is the largest picture that is decoded unless a Decoder says otherwise. It has
	// room for the 48- and 64-megapixel photographs of phones.
	defaultMaxPixels = 80_000_000

	// maxFileSize holds an uncompressed picture of that many pixels.
	maxFileSize = 512 << 20

	// maxWorkBytes is more than any picture of that many pixels needs. A damaged TIFF can ask for more.
	maxWorkBytes = 2 << 30

	savedQuality = 92
)

// IsPicture reports whether a file's name is that of a picture.
func IsPicture(path string) bool {
	return hasExtension(path, ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".gif",
		".heic", ".heif", ".hif", ".avif", ".tif", ".tiff")
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// Load reads a JPEG, PNG, HEIC, AVIF, WebP, TIFF, BMP or GIF file, whatever its name. Its errors
// name the file.
func Load(path string) (*Frame, error) {
	f := new(Frame)
	data, err := readFile(path)
	if err == nil {
		err = f.Decode(data)
	}
	if err != nil {
		return nil, named(path, err)
	}
	return f, nil
}

// Decode is Load from memory, reusing f's pixels. It leaves f.Time alone.
func (f *Frame) Decode(data []byte) error { return Decoder{}.Decode(context.Background(), f, data) }

// A Decoder reads pictures within limits. The zero value reads up to 80 megapixels at full size.
type Decoder struct {
	// MaxPixels refuses a larger picture with ErrTooLarge, from its header alone.
	MaxPixels int
	// EnoughSide, if set, lets a picture be decoded at a half, a quarter or an eighth of its size, so
	// long as its longer side keeps this many pixels. That saves memory and, for a JPEG, much time.
	EnoughSide int
}

// A Header is what is known of a picture before it is decoded.
type Header struct {
	Width, Height int         // upright, at full size
	Orientation   Orientation // the EXIF tag that makes it upright
	Memory        int64       // an estimate of the most bytes that decoding it holds
}

func readFile(path string) ([]byte, error) {
	file, size, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > maxFileSize {
		return nil, fmt.Errorf("%w: a picture's file may have %d MB", ErrTooLarge, maxFileSize>>20)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, err
}

// Header reads a picture's header. Like Decode, it refuses a picture that is too large.
func (d Decoder) Header(data []byte) (Header, error) {
	p, err := openPicture(data)
	if err != nil {
		return Header{}, err
	}
	defer p.close()
	by := float64(d.reduction(p))
	frameBytes := channels * p.pixels() / (by * by)
	if p.orientation.Moves() {
		frameBytes *= 2 // turning it makes a second frame
	}
	h := Header{p.width, p.height, p.orientation, int64(p.workBytes + frameBytes)}
	if p.orientation.SwapsSides() {
		h.Width, h.Height = h.Height, h.Width
	}
	return h, d.checkPixels(p.width, p.height)
}

// Decode reads a picture from memory into a frame, whose pixels are undefined after an error. Once
// ctx is done it stops as soon as the format's library allows.
func (d Decoder) Decode(ctx context.Context, into *Frame, data []byte) error {
	p, err := openPicture(data)
	if err != nil {
		return err
	}
	defer p.close()
	if err := d.checkPixels(p.width, p.height); err != nil {
		return err
	}
	if p.workBytes > maxWorkBytes {
		return fmt.Errorf("%w: decoding it would take %.0f MB (save it as a JPEG)", ErrTooLarge, p.workBytes/1e6)
	}
	if err := p.decode(ctx, into, d.reduction(p)); err != nil {
		return cmp.Or(ctx.Err(), damaged(err))
	}
	into.orient(p.orientation)
	return nil
}

func (d Decoder) reduction(p *picture) int {
	by := 1
	for d.EnoughSide > 0 && by < 8 && max(p.width, p.height)/(2*by) >= d.EnoughSide {
		by *= 2
	}
	return by
}

func (d Decoder) checkPixels(width, height int) error {
	if limit := float64(cmp.Or(d.MaxPixels, defaultMaxPixels)); float64(width)*float64(height) > limit {
		return fmt.Errorf("%w: %dx%d is past the limit of %.3g megapixels (save a smaller copy)",
			ErrTooLarge, width, height, limit/1e6)
	}
	return nil
}

// Save writes the frame as a PNG or a JPEG, as its name says.
func (f *Frame) Save(path string) error {
	var data []byte
	var err error
	switch {
	case hasExtension(path, ".jpg", ".jpeg"):
		data, err = f.JPEG(savedQuality)
	case hasExtension(path, ".png"):
		var b bytes.Buffer
		err = png.Encode(&b, f.Image())
		data = b.Bytes()
	default:
		err = fmt.Errorf("%w (end the name with .jpg or .png)", ErrUnsupported)
	}
	if err == nil {
		err = os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		return named(path, err)
	}
	return nil
}
