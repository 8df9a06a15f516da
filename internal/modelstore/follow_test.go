package modelstore

import (
	"context"
	"log/slog"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// storeWith returns the data folder's store, with a model of testdata under each name.
func storeWith(t *testing.T, files map[string]string) *models.Store {
	t.Helper()
	store := models.StoreIn(os.Getenv("HANDPLAY_HOME"))
	for name, file := range files {
		m := must(LoadFile("testdata/"+file, Hints{}))
		defer m.Close()
		if err := store.Add(name, m.File()); err != nil {
			t.Fatal(err)
		}
	}
	return store
}

func TestAFollowerTakesUpAnotherProcesssChoice(t *testing.T) {
	r := open(t, "")
	store := storeWith(t, map[string]string{"boxes": "detector.onnx"})
	f := Follow(store, r, slog.New(slog.DiscardHandler))
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	var running sync.WaitGroup
	running.Go(func() { f.Run(ctx) })
	defer running.Wait()
	defer stop()

	must(Use(models.StoreIn(os.Getenv("HANDPLAY_HOME")), "boxes"))
	for f.Current() != "boxes" && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	expect(t, r, plain(255, 0, 0), "rock")
}

func TestADamagedModelIsRefusedOnceAndTheOldOneStays(t *testing.T) {
	r := open(t, "")
	store := storeWith(t, map[string]string{"boxes": "detector.onnx", "other": "sklearn.onnx"})
	var log strings.Builder
	f := Follow(store, r, slog.New(slog.NewTextHandler(&log, nil)))
	if err := f.Use("boxes"); err != nil {
		t.Fatal(err)
	}
	path := must(store.Path("other"))
	whole := must(os.ReadFile(path))
	write(t, path, whole[:len(whole)/2])

	if err := f.Use("other"); err == nil || !strings.Contains(err.Error(), "damaged or cut short") || must(store.InUse()) != "boxes" {
		t.Errorf("got %v, with %s in use", err, must(store.InUse()))
	}
	if err := store.Use("other"); err != nil {
		t.Fatal(err)
	}
	f.check()
	f.check()
	if n := strings.Count(log.String(), "damaged or cut short"); n != 1 || f.Current() != "boxes" {
		t.Errorf("%s is reading frames, and the log is:\n%s", f.Current(), &log)
	}
	expect(t, r, plain(255, 0, 0), "rock")

	write(t, path, whole)
	if f.check(); f.Current() != "other" {
		t.Error("the fixed model was not taken up")
	}
}

func TestSwapsUnderLoadLoseNoFrameAndKeepMemoryLevel(t *testing.T) {
	fixture.Slow(t)
	r := open(t, "")
	f := Follow(storeWith(t, map[string]string{"other": "sklearn.onnx"}), r, slog.New(slog.DiscardHandler))
	picture := fixture.Picture(t, "paper")
	ctx, stop := context.WithCancel(t.Context())
	read := make(chan struct{})
	var cameras sync.WaitGroup
	for range 2 {
		cameras.Go(func() {
			stream := r.NewStream(vision.Query{Senses: vision.Hand})
			stream.SetFullRate(true)
			for ctx.Err() == nil {
				if got, err := stream.Read(picture); err != nil || got.Label != "paper" {
					t.Errorf("during a swap, read %q, %v", got.Label, err)
				}
				select {
				case read <- struct{}{}:
				case <-ctx.Done():
				}
			}
		})
	}
	defer cameras.Wait()
	defer stop()

	swap := func(times int) {
		for i := range times {
			<-read // which sets that camera on its next frame
			if err := f.Use([]string{models.BuiltinName, "other"}[i%2]); err != nil {
				t.Fatal(err)
			}
		}
	}
	swap(60) // the allocators grow to their working size
	before := resident(t)
	swap(200)
	// Leaving each old model open adds about 40 MB.
	if grown := resident(t) - before; grown > 24<<20 {
		t.Errorf("200 swaps grew the process by %d MB", grown>>20)
	} else {
		t.Logf("200 swaps grew the process by %d KB", grown>>10)
	}
}

// resident returns the process's size in memory, which counts ONNX Runtime's as Go's statistics do not.
func resident(t *testing.T) int {
	t.Helper()
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip("this system does not say a process's size:", err)
	}
	return must(strconv.Atoi(strings.Fields(string(statm))[1])) * os.Getpagesize()
}
