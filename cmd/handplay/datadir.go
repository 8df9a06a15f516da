package main

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"runtime"

	"github.com/handplay/handplay/internal/modelstore"
	"github.com/handplay/handplay/models"
	"github.com/handplay/handplay/vision"
)

// dataDir returns $HANDPLAY_HOME, or handplay's place in the platform's user data folder. The folder
// may not exist yet.
func dataDir() (string, error) {
	if dir := os.Getenv("HANDPLAY_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "handplay"), nil
	}
	home, err := userHome()
	if err != nil {
		return "", fmt.Errorf("no data folder: %w (set HANDPLAY_HOME)", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "handplay"), nil
	}
	return filepath.Join(home, ".local", "share", "handplay"), nil
}

// userHome asks the system's accounts where $HOME is not set, as under a service manager.
func userHome() (string, error) {
	dir, err := os.UserHomeDir()
	if err == nil {
		return dir, nil
	}
	if account, _ := user.Current(); account != nil && account.HomeDir != "" {
		return account.HomeDir, nil
	}
	return "", err
}

// userStore returns the model store in the user's data folder.
func userStore() (*models.Store, error) {
	dir, err := dataDir()
	if err != nil {
		return nil, err
	}
	return modelstore.In(dir), nil
}

// openRecognizer opens a recogniser with the model that --model names.
func openRecognizer(model string) (*vision.Recognizer, error) {
	store, err := userStore()
	if err != nil {
		return nil, err
	}
	return modelstore.Open(store, model)
}
