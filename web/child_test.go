package web_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	natsd "github.com/nats-io/nats-server/v2/server"

	"github.com/handplay/handplay/internal/cli/bench"
	"github.com/handplay/handplay/internal/cli/listen"
	"github.com/handplay/handplay/web"
)

// childVariable turns the test binary into a server.
const childVariable = "HANDPLAY_TEST_SERVER"

type childConfig struct {
	DataDir, NATS string
	Recognize     bool
	// BeNATS makes it a NATS server instead, with these arguments of nats-server.
	BeNATS []string
}

// A child is a server in a process of its own, which can be measured, frozen and killed.
type child struct {
	site
	cmd *exec.Cmd
}

func spawn(t testing.TB, config childConfig) child {
	t.Helper()
	data, _ := json.Marshal(config)
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"="+string(data), "GORACE=halt_on_error=1"), t.Output()
	_, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // the test may have ended it
		_ = cmd.Wait()
	})
	url, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return child{site{t: t, url: strings.TrimSpace(url)}, cmd}
}

func serveAsChild(data string) {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	var config childConfig
	check(json.Unmarshal([]byte(data), &config))
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1) // the test has died
	}()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if config.BeNATS != nil {
		check(beNATS(ctx, config.BeNATS))
		return
	}
	l, err := listen.Open(listen.Address{Addr: "127.0.0.1:0"})
	check(err)
	options := web.Options{
		DataDir: config.DataDir,
		NATS:    web.NATS{URL: config.NATS},
		Log:     slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	if config.Recognize {
		options.Recognizer = openRecognizer
	}
	server, err := web.New(options)
	check(err)
	fmt.Println(l.URLs[0])
	check(server.Serve(ctx, l))
}

func beNATS(ctx context.Context, args []string) error {
	options, err := natsd.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), args, nil, nil, nil)
	if err != nil {
		return err
	}
	options.NoSigs, options.NoLog = true, true
	server, err := natsd.NewServer(options)
	if err != nil {
		return err
	}
	if server.Start(); !server.ReadyForConnections(patience) {
		return errors.New("NATS did not start")
	}
	fmt.Println(server.ClientURL())
	<-ctx.Done()
	server.Shutdown()
	server.WaitForShutdown()
	return nil
}

// terminate sends SIGTERM, and expects a clean end.
func (c child) terminate() {
	c.t.Helper()
	must(c.t, c.cmd.Process.Signal(syscall.SIGTERM))
	must(c.t, c.cmd.Wait())
}

// peakMB returns the most memory that a running child has held, or 0 off Linux. Its rusage would
// include what this process held when it forked.
func (c child) peakMB() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes * 1024 / 1e6
}

// measureCores returns a function that reports what the child and this process have used since.
func (c child) measureCores(b *testing.B) (report func()) {
	const metric = "process_cpu_seconds_total"
	ownBefore, _ := bench.Usage()
	before, began := c.metric(metric), time.Now()
	return func() {
		own, _ := bench.Usage()
		seconds := time.Since(began).Seconds()
		b.ReportMetric((own-ownBefore).Seconds()/seconds, "generator-cores")
		b.ReportMetric((c.metric(metric)-before)/seconds, "server-cores")
		b.ReportMetric(c.peakMB(), "server-peak-MB")
	}
}

// metricsToken is for a simulated site, whose clients have no address on this machine.
const metricsToken = "scraper"

func (s site) metric(name string) float64 {
	s.t.Helper()
	_, metrics := s.request("/metrics", "Authorization", "Bearer "+metricsToken)
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (.*)$`).FindStringSubmatch(metrics)
	if found == nil {
		return 0
	}
	value, err := strconv.ParseFloat(found[1], 64)
	must(s.t, err)
	return value
}
