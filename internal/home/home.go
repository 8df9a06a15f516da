// Package home finds the folder that holds the user's models and records.
package home

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
)

// Dir returns $HANDPLAY_HOME, or handplay's place in the platform's user data folder. The folder
// may not exist yet.
func Dir() (string, error) {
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
