package frame_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handplay/handplay/vision/frame"
)

// ffmpeg makes a file with the encoder that comes with OpenCV, and returns its path.
func ffmpeg(t *testing.T, name, options string, inputs ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	args := []string{"-v", "error"}
	for field := range strings.FieldsSeq(options) {
		if field == "INPUT" {
			field, inputs = inputs[0], inputs[1:]
		}
		args = append(args, field)
	}
	if out, err := exec.CommandContext(t.Context(), "ffmpeg", append(args, path)...).CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg %s: %v\n%s", options, err, out)
	}
	return path
}

func readVideo(path string) ([]*frame.Frame, error) {
	video, err := frame.OpenVideo(path)
	if err != nil {
		return nil, err
	}
	defer video.Close()
	var frames []*frame.Frame
	for {
		f := new(frame.Frame)
		if err := video.Read(f); errors.Is(err, io.EOF) {
			return frames, nil
		} else if err != nil {
			return frames, err
		}
		frames = append(frames, f)
	}
}

func writeVideo(t *testing.T, name string, frames int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	w, err := frame.CreateVideo(path, 25)
	must(t, err)
	for range frames {
		must(t, w.Write(card()))
	}
	must(t, w.Close())
	return path
}

func TestWrittenVideoReadsBackWithEveryFrameOnTime(t *testing.T) {
	for _, name := range []string{"a.mp4", "vidéo d'été: 100%.MOV", "a.mkv", "a.avi"} {
		t.Run(name, func(t *testing.T) {
			frames, err := readVideo(writeVideo(t, name, 12))
			if err != nil || len(frames) != 12 {
				t.Fatalf("got %d frames and %v", len(frames), err)
			}
			for i, f := range frames {
				wantCorners(t, f, "RGBW")
				if want := time.Duration(i) * 40 * time.Millisecond; f.Time != want {
					t.Errorf("frame %d is at %v, want %v", i, f.Time, want)
				}
			}
		})
	}
}

func TestVideoGivenNoFrameLeavesNoFile(t *testing.T) {
	if _, err := os.Stat(writeVideo(t, "a.mp4", 0)); !errors.Is(err, os.ErrNotExist) {
		t.Error(err)
	}
}

func TestPhoneVideoIsTurnedUpright(t *testing.T) {
	stored := writeVideo(t, "stored.mp4", 2)
	for degrees, want := range map[string]string{"90": "GWRB", "180": "WBGR", "270": "BRWG"} {
		frames, err := readVideo(ffmpeg(t, "phone.mov", "-display_rotation "+degrees+" -i INPUT -c copy", stored))
		must(t, err)
		wantCorners(t, frames[0], want)
	}
}

func TestVideoIsShownAsAPlayerShowsIt(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	stored := writeVideo(t, "stored.mp4", 3)
	for name, c := range map[string]struct {
		options       string
		width, height int
		corners       string
	}{
		"interlaced.mp4":  {"-i INPUT -vf setfield=tff -flags +ildct+ilme", 64, 48, "RGBW"},
		"interlaced.mpg":  {"-i INPUT -vf setfield=bff -flags +ildct+ilme -c:v mpeg2video", 64, 48, "RGBW"},
		"wide-pixels.mp4": {"-i INPUT -vf scale=32:48,setsar=2", 64, 48, "RGBW"},
		"tall-pixels.mkv": {"-i INPUT -vf scale=64:24,setsar=1/2", 64, 48, "RGBW"},
		"container.mkv":   {"-i INPUT -c copy -aspect 8:3", 128, 48, "RGBW"},
		"wide-turned.mov": {"-display_rotation 90 -i INPUT -c copy -aspect 8:3", 48, 128, "GWRB"},
		"mirrored.mov":    {"-display_hflip -i INPUT -c copy", 64, 48, "GRWB"},
		"hdr.mov":         {"-i INPUT -vf scale=in_transfer=bt709:in_primaries=bt709:out_transfer=smpte2084:out_primaries=bt2020:out_color_matrix=bt2020,format=yuv420p10le -c:v libx264", 64, 48, "RGBW"},
	} {
		t.Run(name, func(t *testing.T) {
			frames, err := readVideo(ffmpeg(t, name, c.options, stored))
			if err != nil || len(frames) != 3 {
				t.Fatalf("got %d frames and %v", len(frames), err)
			}
			for i, f := range frames {
				wantCorners(t, f, c.corners)
				if f.Width != c.width || f.Height != c.height || f.Time != time.Duration(i)*40*time.Millisecond {
					t.Errorf("frame %d is %dx%d, at %v", i, f.Width, f.Height, f.Time)
				}
			}
		})
	}
}

func TestMovementInInterlacedVideoIsNotCombed(t *testing.T) {
	frames, err := readVideo(ffmpeg(t, "combed.mkv",
		"-f lavfi -i color=black:s=128x32:r=50:d=0.2 -vf geq=lum=255*lt(X\\,8*N+8):cb=128:cr=128,interlace=lowpass=0 -c:v ffv1"))
	must(t, err)
	f := frames[2]
	row := func(y int) []byte { return f.Pix[3*y*f.Width:][:3*f.Width] }
	if !slices.Equal(row(16), row(17)) {
		t.Errorf("the edge of a moving bar differs between two rows:\n%v\n%v", row(16), row(17))
	}
}

func TestEachFrameKeepsItsOwnShapeWhenAPhoneIsTurned(t *testing.T) {
	stored := writeVideo(t, "stored.mp4", 2)
	wide, tall := ffmpeg(t, "wide.webm", "-i INPUT -c:v libvpx", stored), ffmpeg(t, "tall.webm", "-i INPUT -vf transpose=clock -c:v libvpx", stored)
	list := file(t, "list.txt", []byte("file "+wide+"\nfile "+tall+"\nfile "+wide))
	frames, err := readVideo(ffmpeg(t, "turned.webm", "-f concat -safe 0 -i INPUT -c copy", list))
	must(t, err)
	var widths []int
	for _, f := range frames {
		widths = append(widths, f.Width)
	}
	if want := []int{64, 64, 48, 48, 64, 64}; !slices.Equal(widths, want) {
		t.Fatalf("the widths are %v, want %v", widths, want)
	}

	copied := filepath.Join(t.TempDir(), "copy.avi")
	w, err := frame.CreateVideo(copied, 25)
	must(t, err)
	must(t, errors.Join(w.Write(frames[0]), w.Write(frames[2]), w.Close()))
	frames, err = readVideo(copied)
	must(t, err)
	if wantCorners(t, frames[1], "BRWG"); slices.Max(frames[1].Pix[:3*8]) > 16 {
		t.Error("the tall frame was stretched in the copy, not put between bars")
	}
}

func TestBrowserWebMKeepsItsUnevenTimes(t *testing.T) {
	path := ffmpeg(t, "browser.webm", "-f lavfi -i testsrc=s=64x48:r=100:d=0.06 -vf setpts=N*N -fps_mode vfr -c:v libvpx -live 1")
	frames, err := readVideo(path)
	must(t, err)
	var got []int64
	for _, f := range frames {
		got = append(got, f.Time.Milliseconds())
	}
	if want := []int64{0, 10, 40, 90, 160, 250}; !slices.Equal(got, want) {
		t.Errorf("frames at %v ms, want %v", got, want)
	}
}

func TestLargeVideoLosesNoFrame(t *testing.T) {
	frames, err := readVideo(ffmpeg(t, "hd.mp4", "-f lavfi -i color=s=1920x1080:r=10:d=0.6 -preset ultrafast -bf 2"))
	if err != nil || len(frames) != 6 || frames[5].Time != 500*time.Millisecond {
		t.Errorf("got %d frames and %v", len(frames), err)
	}
}

func TestTruncatedVideoIsNeverTakenForWhole(t *testing.T) {
	for name, options := range map[string]string{
		"index-last.mp4":  "",
		"index-first.mp4": "-movflags faststart",
		"fragments.mp4":   "-movflags frag_keyframe+empty_moov -g 10",
		"a.mkv":           "",
		"live.webm":       "-c:v libvpx -live 1",
		"a.avi":           "",
	} {
		t.Run(name, func(t *testing.T) {
			path := ffmpeg(t, name, "-f lavfi -i testsrc=s=160x120:r=25:d=2 "+options)
			if frames, err := readVideo(path); err != nil || len(frames) != 50 {
				t.Fatalf("whole: got %d frames and %v", len(frames), err)
			}
			data := contents(t, path)
			cut := file(t, name, data[:len(data)*2/3])
			var err error
			if noise := stderrOf(t, func() { _, err = readVideo(cut) }); noise != "" {
				t.Errorf("printed %q", noise)
			}
			wantError(t, err, frame.ErrDamaged, name)
		})
	}
}

func TestWhatIsNoVideoIsRefusedByName(t *testing.T) {
	for path, want := range map[string]error{
		ffmpeg(t, "song.mp4", "-f lavfi -i sine=d=0.2"):      frame.ErrNoVideo,
		file(t, "empty.mp4", nil):                            frame.ErrEmpty,
		file(t, "notes.mp4", []byte("not a video at all\n")): frame.ErrUnsupported,
		filepath.Join(t.TempDir(), "missing.mp4"):            os.ErrNotExist,
	} {
		_, err := readVideo(path)
		wantError(t, err, want, filepath.Base(path))
	}
}
