package frame_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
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

func TestEveryOrientationComesOutUpright(t *testing.T) {
	jpeg, plain := cardJPEG(t), encodePNG(t, card().Image())
	for i, want := range []string{"RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"} {
		big := []byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00?\x00\x00")
		little := []byte("II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00?\x00\x00\x00")
		big[19], little[18] = byte(i+1), byte(i+1)
		for _, data := range [][]byte{
			slices.Concat(jpeg[:2], []byte("\xff\xe1\x00\x1eExif\x00\x00"), big, jpeg[2:]),
			slices.Concat(plain[:33], pngChunk("eXIf", little), plain[33:]),
		} {
			var f frame.Frame
			must(t, f.Decode(data))
			wantCorners(t, &f, want)
			if width, height, err := frame.Size(data); err != nil || width != f.Width || height != f.Height {
				t.Errorf("orientation %d: Size is %dx%d, %v; the frame is %dx%d", i+1, width, height, err, f.Width, f.Height)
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
		file(t, "empty.png", nil):                                 frame.ErrEmpty,
		file(t, "phone.heic", []byte("\x00\x00\x00\x18ftypheic")): frame.ErrUnsupported,
		filepath.Join(t.TempDir(), "missing.jpg"):                 os.ErrNotExist,
	} {
		_, err := frame.Load(path)
		wantError(t, err, want, filepath.Base(path))
	}
}

func TestPicturePastTheLimitIsRefusedFromItsHeader(t *testing.T) {
	header := append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", []byte("\x00\x00\x75\x30\x00\x00\x75\x30\x08\x02\x00\x00\x00"))...)
	var f frame.Frame
	for _, err := range []error{f.Decode(header), frame.Decoder{MaxPixels: 64*48 - 1}.Decode(&f, cardJPEG(t))} {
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
		must(t, frame.Decoder{EnoughSide: enough}.Decode(&f, data))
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
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 1 << 16
		var got frame.Frame
		err := frame.Decoder{MaxPixels: limit}.Decode(&got, data)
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
