package frame_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/handplay/handplay/vision/frame"
)

func cardJPEG(t testing.TB) []byte {
	t.Helper()
	data, err := card().JPEG(90)
	must(t, err)
	return data
}

func encodePNG(t testing.TB, img image.Image) []byte {
	t.Helper()
	var b bytes.Buffer
	must(t, png.Encode(&b, img))
	return b.Bytes()
}

func pngChunk(name string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func orientedTIFF(t *testing.T, picture []byte, orientation int) []byte {
	path := ffmpeg(t, "a.tif", "-i INPUT", file(t, "a.png", picture))
	must(t, exec.CommandContext(t.Context(), "tiffset", "-s", "Orientation", strconv.Itoa(orientation), path).Run())
	return contents(t, path)
}

// The files hold the card, and were written by pillow-heif and Pillow.
func TestPhonesAndScannersFormatsComeOutUpright(t *testing.T) {
	for name, want := range map[string]string{
		"card.heic": "RGBW", "turned.heic": "BRWG", "tiled.heic": "RGBW", "ten-bit.heic": "RGBW", "grey.heic": "KWKW",
		"turned.avif": "BRWG", "jpeg.tif": "RGBW", "cmyk.tif": "RGBW", "transparent.tif": "WWWW", "transparent.heic": "WWWW",
	} {
		t.Run(name, func(t *testing.T) {
			data := contents(t, filepath.Join("testdata", name))
			var f frame.Frame
			must(t, f.Decode(data))
			wantCorners(t, &f, want)
			if h, err := (frame.Decoder{}).Header(data); err != nil || h.Width != f.Width || h.Height != f.Height {
				t.Errorf("the header is %+v, %v; the frame is %dx%d", h, err, f.Width, f.Height)
			}
			if err := f.Decode(data[:len(data)/2]); !errors.Is(err, frame.ErrDamaged) {
				t.Errorf("half of it gave %v", err)
			}
		})
	}
}

func TestDecodingStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := (frame.Decoder{}).Decode(ctx, new(frame.Frame), encodePNG(t, card().Image())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEveryOrientationComesOutUpright(t *testing.T) {
	jpeg, plain := cardJPEG(t), encodePNG(t, card().Image())
	for i, want := range []string{"RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"} {
		big := []byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00?\x00\x00")
		little := []byte("II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00?\x00\x00\x00")
		big[19], little[18] = byte(i+1), byte(i+1)
		for _, data := range [][]byte{
			slices.Concat(jpeg[:2], []byte("\xff\xe1\x00\x1eExif\x00\x00"), big, jpeg[2:]),
			slices.Concat(jpeg[:2], []byte("\xff\xe1\x00\x21http://ns.adobe.com/xap/1.0/\x00<>"), []byte("\xff\xe1\x00\x1eExif\x00\x00"), big, jpeg[2:]),
			orientedTIFF(t, plain, i+1),
			slices.Concat(plain[:33], pngChunk("eXIf", little), plain[33:]),
		} {
			var f frame.Frame
			must(t, f.Decode(data))
			wantCorners(t, &f, want)
			if h, err := (frame.Decoder{}).Header(data); err != nil || h.Width != f.Width || h.Height != f.Height {
				t.Errorf("orientation %d: the header is %+v, %v; the frame is %dx%d", i+1, h, err, f.Width, f.Height)
			}
		}
	}
}

func TestOrdinaryPicturesLoadAndTruncatedOnesDoNot(t *testing.T) {
	original := file(t, "card.png", encodePNG(t, card().Image()))
	for _, c := range []struct{ name, options, want string }{
		{"ma fête 1.JPG", "", "RGBW"},
		{"grey.png", "-pix_fmt gray", "KWKW"},
		{"grey-16.png", "-pix_fmt gray16be", "KWKW"},
		{"alpha.png", "-pix_fmt rgba", "RGBW"},
		{"deep.png", "-pix_fmt rgba64be", "RGBW"},
		{"palette.png", "-pix_fmt pal8", "RGBW"},
		{"lossy.webp", "", "RGBW"},
		{"lossless.webp", "-lossless 1", "RGBW"},
		{"animated.webp", "-vf loop=2:1,hue=h=n*90 -c:v libwebp_anim", "RGBW"},
		{"a.bmp", "", "RGBW"},
		{"old.bmp", "-pix_fmt rgb555le", "RGBW"},
		{"a.gif", "", "RGBW"},
		{"a.tif", "", "RGBW"},
		{"grey-16.tiff", "-pix_fmt gray16le -compression_algo lzw", "KWKW"},
		{"deep.tiff", "-pix_fmt rgb48le -compression_algo deflate", "RGBW"},
		{"a.avif", "-pix_fmt yuv420p", "RGBW"},
		{"ten-bit.avif", "-pix_fmt yuv444p10le", "RGBW"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := ffmpeg(t, c.name, "-i INPUT "+c.options, original)
			f, err := frame.Load(path)
			must(t, err)
			wantCorners(t, f, c.want)
			if !frame.IsPicture(path) || frame.IsVideo(path) {
				t.Error("not known for a picture by its name")
			}

			data := contents(t, path)
			cut := file(t, c.name, data[:len(data)*9/10])
			if noise := stderrOf(t, func() { _, err = frame.Load(cut) }); noise != "" {
				t.Errorf("printed %q", noise)
			}
			wantError(t, err, frame.ErrDamaged, c.name)
		})
	}
}

func TestTransparencyShowsWhite(t *testing.T) {
	var f frame.Frame
	must(t, f.Decode(encodePNG(t, image.NewNRGBA(image.Rect(0, 0, 4, 4)))))
	wantCorners(t, &f, "WWWW")
}

func TestStrayBytesInAJPEGAreForgivenButDoNotHideItsTruncation(t *testing.T) {
	data := bytes.Replace(cardJPEG(t), []byte("\xff\xdb"), []byte("\x00\x00\xff\xdb"), 1)
	var f frame.Frame
	must(t, f.Decode(data))
	wantCorners(t, &f, "RGBW")
	if err := f.Decode(data[:len(data)-40]); !errors.Is(err, frame.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNoPictureIsRefusedByName(t *testing.T) {
	for path, want := range map[string]error{
		file(t, "empty.png", nil):                     frame.ErrEmpty,
		file(t, "drawing.png", []byte("<svg></svg>")): frame.ErrUnsupported,
		filepath.Join(t.TempDir(), "missing.jpg"):     os.ErrNotExist,
	} {
		_, err := frame.Load(path)
		wantError(t, err, want, filepath.Base(path))
	}
}

func TestPicturePastTheLimitIsRefusedFromItsHeader(t *testing.T) {
	header := append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", []byte("\x00\x00\x75\x30\x00\x00\x75\x30\x08\x02\x00\x00\x00"))...)
	var f frame.Frame
	for _, err := range []error{f.Decode(header), frame.Decoder{MaxPixels: 64*48 - 1}.Decode(t.Context(), &f, cardJPEG(t))} {
		if !errors.Is(err, frame.ErrTooLarge) || f.Pix != nil {
			t.Errorf("got %v and %d bytes of pixels", err, len(f.Pix))
		}
	}
}

func TestPhotographOf48MegapixelsLoadsWholeOrReduced(t *testing.T) {
	data, err := frame.New(8000, 6000).JPEG(50)
	must(t, err)
	for enough, want := range map[int]int{0: 8000, 1280: 2000, 100: 1000} {
		var f frame.Frame
		must(t, frame.Decoder{EnoughSide: enough}.Decode(t.Context(), &f, data))
		if f.Width != want || f.Height != want*3/4 {
			t.Errorf("with %d enough, got %dx%d, want %d wide", enough, f.Width, f.Height, want)
		}
	}
}

func TestDecodeReusesThePixels(t *testing.T) {
	f := frame.New(100, 100)
	before := &f.Pix[0]
	must(t, f.Decode(cardJPEG(t)))
	if &f.Pix[0] != before {
		t.Error("the pixels were allocated again")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(cardJPEG(f))
	f.Add(encodePNG(f, card().Image()))
	f.Add([]byte("RIFF\x20\x00\x00\x00WEBPEXIF\x0a\x00\x00\x00II\x2a\x00\x08\x00\x00\x00\x01\x00"))
	f.Add(contents(f, "testdata/card.heic"))
	f.Add(contents(f, "testdata/jpeg.tif"))
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 1 << 16
		var got frame.Frame
		err := frame.Decoder{MaxPixels: limit}.Decode(t.Context(), &got, data)
		if n := got.Width * got.Height; err == nil && (n == 0 || n > limit || len(got.Pix) != 3*n) {
			t.Errorf("%dx%d with %d bytes", got.Width, got.Height, len(got.Pix))
		}
	})
}

func BenchmarkDecodeWebcamJPEG(b *testing.B) {
	f := frame.New(640, 480)
	for i := range f.Pix {
		f.Pix[i] = byte(i%1920/8 + i*i%7)
	}
	data, err := f.JPEG(75)
	must(b, err)
	b.ReportAllocs()
	for b.Loop() {
		must(b, f.Decode(data))
	}
}
