// Package bench measures what recognition costs.
package bench

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/frame"
)

// A Result is the cost of one stream of frames. Times are in milliseconds a frame.
type Result struct {
	Frames int     `json:"frames"`
	FPS    float64 `json:"fps"`
	CPU    float64 `json:"cpu_ms"` // of all threads
	Median float64 `json:"median_ms"`
	P99    float64 `json:"p99_ms"`
	// Stages are decoding, each network, and the rest.
	Stages map[string]float64 `json:"stages_ms"`
	// Memory is the most that the process has held so far.
	Memory float64 `json:"memory_mb"`
}

// Run decodes and reads every frame of source, one after another. The first frame, which waits for
// networks to load, is not counted. If fullRate, it reads them as during a throw.
func Run(ctx context.Context, r *vision.Recognizer, q vision.Query, source frame.Source, fullRate bool) (Result, error) {
	stream := r.NewStream(q)
	stream.SetFullRate(fullRate)
	var (
		f               frame.Frame
		delays          []time.Duration
		decoding, total time.Duration
		before          map[string]time.Duration
		cpuBefore       time.Duration
	)
	for ctx.Err() == nil {
		start := time.Now()
		if err := source.Read(&f); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Result{}, err
		}
		decoded := time.Since(start)
		if _, err := stream.Read(&f); err != nil {
			return Result{}, err
		}
		if before == nil {
			before = r.Networks().Spent()
			cpuBefore, _ = Usage()
			continue
		}
		delay := time.Since(start)
		delays, decoding, total = append(delays, delay), decoding+decoded, total+delay
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if len(delays) == 0 {
		return Result{}, errors.New("it takes two frames or more to measure anything")
	}

	n := len(delays)
	each := func(d time.Duration) float64 { return milliseconds(d) / float64(n) }
	stages := map[string]float64{"decode": each(decoding), "rest": each(total - decoding)}
	for name, spent := range r.Networks().Spent() {
		if spent -= before[name]; spent > 0 {
			stages[name] = each(spent)
			stages["rest"] -= each(spent)
		}
	}
	slices.Sort(delays)
	cpu, memory := Usage()
	return Result{
		Frames: n, FPS: float64(n) / total.Seconds(), CPU: each(cpu - cpuBefore),
		Median: milliseconds(delays[n/2]), P99: milliseconds(delays[n*99/100]),
		Stages: stages, Memory: memory,
	}, nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// Usage returns the process's CPU time so far, and the most memory that it has held, in megabytes.
func Usage() (cpu time.Duration, memory float64) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a bad argument
	memory = float64(usage.Maxrss) / 1e6
	if runtime.GOOS != "darwin" { // which alone counts bytes
		memory *= 1024
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), memory
}
