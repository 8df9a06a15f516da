// Setup makes handplay's packages usable from a module of your own. Run it there, after go get:
//
//	go run github.com/handplay/handplay/scripts/setup
//
// It puts the C libraries and the networks in the user's cache folder, and sets Go's PKG_CONFIG to a
// script that finds those libraries. go env -u PKG_CONFIG undoes that.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/handplay/handplay/models"
)

func main() {
	log.SetFlags(0)
	if err := setUp(); err != nil {
		log.Fatal("handplay: ", err)
	}
	fmt.Println("handplay is ready: go build now works here. The first build takes a few minutes.")
}

func setUp() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	dir := filepath.Join(cache, "handplay")
	source, err := output("go", "list", "-m", "-f", "{{.Dir}}", "github.com/handplay/handplay")
	if err != nil {
		return err
	}
	if _, err := output("bash", filepath.Join(source, "scripts", "setup", "libraries"), dir); err != nil {
		return err
	}
	networks, err := models.ImportPretrained(os.DirFS(filepath.Join(dir, "tflite")))
	err = errors.Join(err, os.MkdirAll(filepath.Join(dir, "networks"), 0o755))
	for name, data := range networks {
		err = errors.Join(err, renameio.WriteFile(filepath.Join(dir, "networks", name), data, 0o644))
	}
	if err == nil {
		_, err = output("go", "env", "-w", "PKG_CONFIG="+filepath.Join(dir, "pkg-config"))
	}
	return err
}

func output(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(printed)), nil
}
