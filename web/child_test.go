package web_test

import (
	"bufio"
	"context"
	"encoding/json"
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

	"github.com/handplay/handplay/web"
)

// childVariable turns the test binary into a server.
const childVariable = "HANDPLAY_TEST_SERVER"

type childConfig struct{ DataDir, NATS string }

// A child is a server in a process of its own, which can be measured, frozen and killed.
type child struct {
	site
	cmd *exec.Cmd
}

func spawn(t testing.TB, config childConfig) child {
	t.Helper()
	data, _ := json.Marshal(config)
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"="+string(data)), t.Output()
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
	var config childConfig
	if err := json.Unmarshal([]byte(data), &config); err != nil {
		log.Fatal(err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1) // the test has died
	}()
	l, err := web.Listen(web.Address{Addr: "127.0.0.1:0"})
	if err != nil {
		log.Fatal(err)
	}
	server, err := web.New(web.Options{
		DataDir: config.DataDir,
		Log:     slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		log.Fatal(err)
	}
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM) //nolint:govet // the process ends with it
	fmt.Println(l.URLs[0])
	if err := server.Serve(ctx, l); err != nil {
		log.Fatal(err)
	}
}

func (s site) metric(name string) float64 {
	s.t.Helper()
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (.*)$`).FindStringSubmatch(s.get("/metrics"))
	if found == nil {
		return 0
	}
	value, err := strconv.ParseFloat(found[1], 64)
	must(s.t, err)
	return value
}
