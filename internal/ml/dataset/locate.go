package dataset

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// locate finds the file that a list in dir means. The list may come from Windows, where case does
// not matter and a full path names another machine's disk, or give bare names for a subfolder's files.
func (t *tree) locate(dir, listed string) (string, error) {
	slashed := path.Clean(strings.ReplaceAll(listed, `\`, "/"))
	full := path.IsAbs(slashed) || strings.Contains(slashed, ":/")
	if path.IsAbs(slashed) && t.exists(slashed) {
		return slashed, nil
	}
	for tail, more := slashed, true; more; {
		if found := filepath.Join(dir, tail); t.exists(found) {
			return found, nil
		}
		switch found := t.endingWith(dir, tail); {
		case len(found) == 1 && (!full || fold(found[0]) == fold(filepath.Join(dir, tail))):
			return found[0], nil
		case len(found) > 1 && !full:
			return "", fmt.Errorf("%s could be %s or %s (give its folder too)", listed, found[0], found[1])
		}
		var head string
		head, tail, more = strings.Cut(tail, "/")
		more = more && (full || head == filepath.Base(dir))
	}
	return "", fmt.Errorf("%s: no such file", listed)
}

func (t *tree) exists(path string) bool {
	if t.sealed && !filepath.IsLocal(t.relative(path)) {
		return false
	}
	_, err := os.Stat(path)
	return err == nil
}

// endingWith returns the files under dir whose paths end with tail.
func (t *tree) endingWith(dir, tail string) []string {
	if t.byName == nil {
		t.byName = make(map[string][]string)
		for _, file := range t.allFiles() {
			name := fold(filepath.Base(file))
			t.byName[name] = append(t.byName[name], file)
		}
	}
	var found []string
	for _, file := range t.byName[fold(path.Base(tail))] {
		if rest, ok := strings.CutPrefix(file, dir+"/"); ok && strings.HasSuffix("/"+fold(rest), "/"+fold(tail)) {
			found = append(found, file)
		}
	}
	return found
}

// fold removes the differences that Windows and macOS overlook in names.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
