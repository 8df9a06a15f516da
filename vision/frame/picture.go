package frame

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/gif"  // registers its decoder
	_ "image/jpeg" // for CMYK, which libjpeg-turbo does not convert
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gocv.io/x/gocv"
	_ "golang.org/x/image/bmp"  // registers its decoder
	_ "golang.org/x/image/webp" // registers its decoder

	"github.com/handplay/handplay/vision/frame/internal/exif"
	"github.com/handplay/handplay/vision/frame/internal/turbojpeg"
)

const (
	// defaultMaxPixels is the largest picture that is decoded unless a Decoder says otherwise. It has
	// room for the 48- and 64-megapixel photographs of phones.
	defaultMaxPixels = 80_000_000

	// maxFileSize holds an uncompressed picture of that many pixels.
	maxFileSize = 512 << 20

	savedQuality = 92
)

// IsPicture reports whether a file's name is that of a picture. It includes common kinds that
// cannot be decoded, so that a folder's HEIC photographs are refused rather than passed over.
func IsPicture(path string) bool {
	return hasExtension(path, ".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".gif",
		".heic", ".heif", ".avif", ".tif", ".tiff")
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// Load reads a JPEG, PNG, WebP, BMP or GIF file, whatever its name. Its errors name the file.
func Load(path string) (*Frame, error) { return Decoder{}.load(path) }

// Decode is Load from memory, reusing f's pixels. It leaves f.Time alone.
func (f *Frame) Decode(data []byte) error { return Decoder{}.Decode(f, data) }

// A Decoder reads pictures within limits. The zero value reads up to 80 megapixels at full size.
type Decoder struct {
	// MaxPixels refuses a larger picture with ErrTooLarge, from its header alone.
	MaxPixels int
	// EnoughSide, if set, lets a JPEG be decoded at a half, a quarter or an eighth of its size, which
	// is far quicker, so long as its longer side keeps this many pixels.
	EnoughSide int
}

// load reads a picture file. Its errors name the file.
func (d Decoder) load(path string) (*Frame, error) {
	f := new(Frame)
	data, err := readFile(path)
	if err == nil {
		err = d.Decode(f, data)
	}
	if err != nil {
		return nil, named(path, err)
	}
	return f, nil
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

// Decode reads a picture from memory into a frame, whose pixels are undefined after an error.
func (d Decoder) Decode(into *Frame, data []byte) error {
	if len(data) == 0 {
		return ErrEmpty
	}
	decode := d.decodeOther
	if bytes.HasPrefix(data, []byte("\xff\xd8")) {
		decode = d.decodeJPEG
	}
	if err := decode(into, data); err != nil {
		return err
	}
	into.orient(orientation(exif.Orientation(data)))
	return nil
}

func (d Decoder) admit(width, height int) error {
	limit := float64(cmp.Or(d.MaxPixels, defaultMaxPixels))
	switch {
	case width <= 0 || height <= 0:
		return fmt.Errorf("%w picture: it has no pixels", ErrDamaged)
	case float64(width)*float64(height) > limit:
		return fmt.Errorf("%w: %dx%d is past the limit of %.3g megapixels (save a smaller copy)",
			ErrTooLarge, width, height, limit/1e6)
	}
	return nil
}

func (d Decoder) decodeJPEG(into *Frame, data []byte) error {
	jpeg, err := turbojpeg.Open(data)
	if err != nil {
		return damaged(err)
	}
	defer jpeg.Close()
	if err := d.admit(jpeg.Width, jpeg.Height); err != nil {
		return err
	}
	if jpeg.CMYK {
		return d.decodeOther(into, data)
	}
	by := 1
	for d.EnoughSide > 0 && by < 8 && max(jpeg.Width, jpeg.Height)/(2*by) >= d.EnoughSide {
		by *= 2
	}
	into.resize(jpeg.Reduced(by))
	if err := jpeg.Decode(into.Pix, by); err != nil {
		return damaged(err)
	}
	return nil
}

func (d Decoder) decodeOther(into *Frame, data []byte) error {
	width, height, format, err := measure(data)
	if errors.Is(err, image.ErrFormat) {
		return fmt.Errorf("%w (save it as JPEG, PNG, WebP, BMP or GIF)", ErrUnsupported)
	} else if err != nil {
		return damaged(err)
	}
	if err := d.admit(width, height); err != nil {
		return err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err == nil {
		into.setImage(img)
		return nil
	}
	// Go's decoders lack animated WebP and the older kinds of BMP.
	if (format == "webp" || format == "bmp") && !errors.Is(err, io.ErrUnexpectedEOF) && into.decodeWithOpenCV(data) {
		return nil
	}
	return damaged(err)
}

func (f *Frame) decodeWithOpenCV(data []byte) bool {
	m, err := gocv.IMDecode(data, gocv.IMReadColor|gocv.IMReadIgnoreOrientation)
	if err != nil {
		return false
	}
	defer m.Close()
	return f.setMat(m) == nil
}

func damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w picture: it ends too soon (copy it again)", ErrDamaged)
	}
	return fmt.Errorf("%w picture: %w", ErrDamaged, cause)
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
