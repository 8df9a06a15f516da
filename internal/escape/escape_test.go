package escape

import "testing"

func TestControlCharactersAreSpeltOutAndOthersKept(t *testing.T) {
	const s = "Zoë\x1b[2J\u202e\n李"
	if got, want := Text(s), `Zoë\x1b[2J\u202e\n李`; got != want {
		t.Errorf("Text = %q, want %q", got, want)
	}
	if got, want := Lines(s), `Zoë\x1b[2J\u202e`+"\n李"; got != want {
		t.Errorf("Lines = %q, want %q", got, want)
	}
}
