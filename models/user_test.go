package models

import (
	"os/user"
	"strings"
	"testing"
)

func TestWithAnEmptyEnvironmentTheFolderIsInTheAccountsHome(t *testing.T) {
	for _, name := range []string{"HANDPLAY_HOME", "XDG_DATA_HOME", "HOME"} {
		t.Setenv(name, "")
	}
	dir, err := DataDir()
	account, noAccount := user.Current()
	if noAccount != nil {
		if err == nil || !strings.Contains(err.Error(), "HANDPLAY_HOME") {
			t.Errorf("with no account got %q and %v, want an error that names the fix", dir, err)
		}
		return
	}
	if err != nil || !strings.HasPrefix(dir, account.HomeDir) || !strings.HasSuffix(dir, "/handplay") {
		t.Errorf("got %q and %v, want a folder in %s", dir, err, account.HomeDir)
	}
}
