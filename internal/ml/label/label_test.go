package label

import (
	"slices"
	"strings"
	"testing"
)

func TestSpellingDoesNotMatter(t *testing.T) {
	for name, want := range map[string]string{
		"Thumbs Up": "thumbs_up", " thumbs--UP ": "thumbs_up", "Scissor": "scissors", "ROCK": "rock",
		`007's "Shoot"`: "shoot", "007 dance": "007_dance", "Mr. Spock": "spock", "No gesture": "none",
		"Cafe\u0301": "café", "../up": "up", "peace": "peace",
	} {
		if got, err := Normalize(name); got != want || err != nil {
			t.Errorf("%q became %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestNameWithoutLettersOrWithTooManyIsRefused(t *testing.T) {
	for _, name := range []string{"", " - ", strings.Repeat("a", maxLength+1)} {
		if got, err := Normalize(name); err == nil {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func TestUsersLabelsComeBetweenTheMovesAndNone(t *testing.T) {
	want := []string{"rock", "paper", "ok", "wave", "none"}
	if got := slices.SortedFunc(slices.Values([]string{"none", "wave", "paper", "ok", "rock"}), Compare); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzNormalize(f *testing.F) {
	f.Add("Thumbs Up")
	f.Fuzz(func(t *testing.T, name string) {
		label, err := Normalize(name)
		if again, _ := Normalize(label); err == nil && (again != label || strings.ContainsAny(label, `./\ <`)) {
			t.Errorf("%q became %q and then %q", name, label, again)
		}
	})
}
