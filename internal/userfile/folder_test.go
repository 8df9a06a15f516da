package userfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestLinksAreFollowedOnceAndHiddenFilesPassedOver(t *testing.T) {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"a/1.jpg": {}, "a/._1.jpg": {}, "__MACOSX/a/1.jpg": {}, ".git/x": {},
		"a/up": {Mode: fs.ModeSymlink, Data: []byte("..")},
		"b":    {Mode: fs.ModeSymlink, Data: []byte("a")},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{filepath.Join(root, "a/1.jpg"), filepath.Join(root, "b/1.jpg")}
	if got, problems := List(root); !slices.Equal(got, want) || problems != nil {
		t.Errorf("got %v and %v, want %v", got, problems, want)
	}
}
