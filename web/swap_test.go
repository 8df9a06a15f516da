package web_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/internal/testutil/fixture"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/web"
)

func TestModelsSwappedBeforeAndDuringAThrowLoseNoRound(t *testing.T) {
	// The labels are out of order, so that a round shows which model read it.
	labels := filepath.Join(t.TempDir(), "labels.txt")
	must(t, os.WriteFile(labels, []byte("scissors\npaper\nrock\n"), 0o644))
	crossed, err := modelstore.LoadFile("../internal/modelstore/testdata/sklearn.onnx", modelstore.Hints{Labels: labels})
	must(t, err)
	defer crossed.Close()
	store := models.NewStore(t.TempDir())
	must(t, store.Add("first", crossed.File()))
	must(t, store.Add("second", crossed.File()))
	paper := fixture.JPEG(t, "paper")

	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, web.Options{Recognizer: openRecognizer, Models: store})
		ada, bob := s.join(friend("rps", "beat", "")), s.join(friend("rps", "beat", ""))
		view, epoch := begin(ada, bob)
		goAt := view.Ask.From.Duration()
		var cameras sync.WaitGroup
		for _, c := range []*client{ada, bob} {
			cameras.Go(func() { c.film(epoch, 0, goAt+time.Second, 15, honest, func(time.Duration) []byte { return paper }) })
		}
		for _, swap := range []struct {
			name string
			at   time.Duration
		}{{"first", goAt / 2}, {"second", goAt}} {
			time.Sleep(time.Until(epoch.Add(swap.at)))
			_, err := modelstore.Use(store, swap.name)
			must(t, err)
		}
		cameras.Wait()
		round := ada.firstRound()
		expect(t, "the throws", [2]string{round.You, round.Opponent}, [2]string{"scissors", "scissors"})
	})
}
