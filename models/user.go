package models

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
)

// DataDir returns $HANDPLAY_HOME, or handplay's place in the platform's user data folder. The folder
// may not exist yet.
func DataDir() (string, error) {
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

// UserStore returns the store in the user's data folder, which is the one that the handplay command uses.
func UserStore() (*Store, error) {
	dir, err := DataDir()
	if err != nil {
		return nil, err
	}
	return StoreIn(dir), nil
}

// StoreIn returns the store of a data folder.
func StoreIn(dataDir string) *Store { return NewStore(filepath.Join(dataDir, "models")) }
