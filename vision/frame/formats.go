package frame

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // registers its decoder
	_ "image/jpeg" // for CMYK, which libjpeg-turbo does not convert
	"io"

	"github.com/bep/imagemeta"
	"gocv.io/x/gocv"
	_ "golang.org/x/image/bmp"  // registers its decoder
	_ "golang.org/x/image/webp" // registers its decoder

	"github.com/handplay/handplay/vision/frame/internal/heif"
	"github.com/handplay/handplay/vision/frame/internal/tiff"
	"github.com/handplay/handplay/vision/frame/internal/turbojpeg"
)

// A picture is a file whose header has been read by the library for its format.
type picture struct {
	width, height int // as stored
	orientation   Orientation
	// workBytes estimates the most memory that decode holds, besides the frame.
	workBytes float64
	// decode fills a frame with the picture as stored, its sides divided by 1, 2, 4 or 8.
	decode func(ctx context.Context, into *Frame, by int) error
	close  func()
}

func openPicture(data []byte) (*picture, error) {
	open := openWithGo
	switch {
	case len(data) == 0:
		return nil, ErrEmpty
	case IsJPEG(data):
		open = openJPEG
	case heif.Is(data):
		open = openHEIF
	case tiff.Is(data):
		open = openTIFF
	}
	p, err := open(data)
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%w (save it as JPEG, PNG, HEIC, AVIF, WebP, TIFF, BMP or GIF)", ErrUnsupported)
	case err != nil:
		return nil, damaged(err)
	case p.width <= 0 || p.height <= 0:
		p.close()
		return nil, fmt.Errorf("%w picture: it has no pixels", ErrDamaged)
	}
	return p, nil
}

// IsJPEG reports whether data starts as a JPEG file does.
func IsJPEG(data []byte) bool { return bytes.HasPrefix(data, []byte("\xff\xd8")) }

func (p *picture) pixels() float64 { return float64(p.width) * float64(p.height) }

func openJPEG(data []byte) (*picture, error) {
	jpeg, err := turbojpeg.Open(data)
	if err != nil {
		return nil, err
	}
	if jpeg.CMYK {
		jpeg.Close()
		return openWithGo(data)
	}
	return &picture{
		width: jpeg.Width, height: jpeg.Height, orientation: exifOrientation(data, imagemeta.JPEG),
		workBytes: float64(jpeg.BufferBytes), close: jpeg.Close,
		decode: func(_ context.Context, into *Frame, by int) error {
			into.resize(reduced(jpeg.Width, by), reduced(jpeg.Height, by))
			return jpeg.Decode(into.Pix, by)
		},
	}, nil
}

func openHEIF(data []byte) (*picture, error) {
	file, err := heif.Open(data)
	if err != nil {
		return nil, err
	}
	p := &picture{width: file.Width, height: file.Height, decode: fromImage(file.Decode), close: file.Close}
	if p.workBytes = 6 * p.pixels(); file.Deep { // the decoded planes and RGBA
		p.workBytes *= 2
	}
	return p, nil
}

func openTIFF(data []byte) (*picture, error) {
	file, err := tiff.Open(data)
	if err != nil {
		return nil, err
	}
	p := &picture{width: file.Width, height: file.Height, orientation: Orientation(file.Orientation), decode: fromImage(file.Decode), close: file.Close}
	p.workBytes = 4*p.pixels() + float64(file.BlockBytes)
	return p, nil
}

func fromImage(decode func() (image.Image, error)) func(context.Context, *Frame, int) error {
	return func(_ context.Context, into *Frame, by int) error {
		img, err := decode()
		if err == nil {
			into.setImage(img, by)
		}
		return err
	}
}

// openWithGo opens the formats that are registered with package image.
func openWithGo(data []byte) (*picture, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	// Go refuses even the header of a 16-bit or run-length BMP, but the size is where it always is.
	const infoHeader, widthAt, heightAt = 40, 18, 22
	if format == "bmp" && len(data) > infoHeader && data[widthAt-4] >= infoHeader {
		field := func(at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }
		config.Width, config.Height, err = field(widthAt), max(field(heightAt), -field(heightAt)), nil
	}
	if err != nil {
		return nil, err
	}
	p := &picture{width: config.Width, height: config.Height, close: func() {}}
	p.workBytes = goBytesPerPixel(format, config.ColorModel, data) * p.pixels()
	if withEXIF, ok := exifFormats[format]; ok {
		p.orientation = exifOrientation(data, withEXIF)
	}
	p.decode = func(ctx context.Context, into *Frame, by int) error {
		img, _, err := image.Decode(cancellable{ctx, bytes.NewReader(data)})
		// Go's decoders lack animated WebP and the older kinds of BMP.
		if err != nil && (format == "webp" || format == "bmp") && !errors.Is(err, io.ErrUnexpectedEOF) && ctx.Err() == nil {
			img, err = decodeWithOpenCV(data)
		}
		if err == nil {
			into.setImage(img, by)
		}
		return err
	}
	return p, nil
}

// goBytesPerPixel is the most that each of Go's decoders allocates for a pixel.
func goBytesPerPixel(format string, model color.Model, data []byte) float64 {
	switch format {
	case "png":
		const interlaceAt = 28
		size := 4.0
		if model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
			size = 8
		}
		return size * float64(1+data[interlaceAt]) // the seven passes are a second copy
	case "gif":
		return 2
	case "jpeg":
		return 24 // four planes and their coefficients, then CMYK
	}
	return 12
}

func decodeWithOpenCV(data []byte) (image.Image, error) {
	m, err := gocv.IMDecode(data, gocv.IMReadColor|gocv.IMReadIgnoreOrientation)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if m.Empty() {
		return nil, errNoPixels
	}
	return m.ToImage()
}

// cancellable stops a decoder at its next read once ctx is done.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

var exifFormats = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "webp": imagemeta.WebP}

// exifOrientation returns a file's orientation tag. Damaged metadata leaves the picture as stored.
func exifOrientation(data []byte, format imagemeta.ImageFormat) (o Orientation) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ := tag.Value.(uint16)
			o = Orientation(value)
			return imagemeta.ErrStopWalking
		},
	})
	return o
}

func damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w picture: it ends too soon (copy it again)", ErrDamaged)
	}
	return fmt.Errorf("%w picture: %w", ErrDamaged, cause)
}
