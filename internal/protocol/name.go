package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/handplay/handplay/gameplay"
)

// CheckName says what is wrong with a player's name, if anything. No name at all is allowed.
func CheckName(name string) error {
	switch {
	case utf8.RuneCountInString(name) > MaxNameLength:
		return Errorf(BadName, "a name has at most %d characters", MaxNameLength)
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }):
		return Errorf(BadName, "a name cannot hold control characters")
	case strings.ContainsFunc(name, isBlank), strings.TrimSpace(name) != "" && !strings.ContainsFunc(name, isVisible):
		return Errorf(BadName, "a name cannot hold invisible characters")
	case skeleton(name) == skeleton(gameplay.BotName):
		return Errorf(BadName, "%s is the computer's name: choose another", gameplay.BotName)
	}
	return nil
}

// isBlank reports whether r shows as nothing and has no use in a name. Joiners and tags have one,
// in emoji and in Persian and Indian scripts.
func isBlank(r rune) bool {
	const blankBraille, firstTag, lastTag = 0x2800, 0xe0020, 0xe007f
	return r == blankBraille || unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) ||
		unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r) && (r < firstTag || r > lastTag)
}

func isVisible(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol)
}

// lookAlikes maps digits, and Cyrillic and Greek letters, to the letters of "Kool A.I." that they resemble.
var lookAlikes = strings.NewReplacer("0", "o", "о", "o", "ο", "o", "к", "k", "κ", "k", "а", "a", "α", "a", "1", "l", "i", "l", "і", "l", "ι", "l")

// skeleton is the same for names that differ only in case, accents, punctuation or look-alike letters.
func skeleton(name string) string {
	return lookAlikes.Replace(strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name)))
}
