package gameplay

import "strings"

// A Text is a message of one or more sentences, in a form that a page can show in its user's language.
type Text []Sentence

// A Sentence is the code of a message, and the values for the message's placeholders.
type Sentence struct {
	Code string            `json:"code"`
	Args map[string]string `json:"args,omitempty"`

	english string
}

// Say returns a text of one sentence. The args are names and values in turn, and each {name} in the
// English is replaced by its value. A page shows the English if it does not know the code.
func Say(code, english string, args ...string) Text {
	s := Sentence{Code: code}
	var replacements []string
	for i := 0; i+1 < len(args); i += 2 {
		if s.Args == nil {
			s.Args = map[string]string{}
		}
		s.Args[args[i]], replacements = args[i+1], append(replacements, "{"+args[i]+"}", args[i+1])
	}
	if s.english = english; replacements != nil {
		s.english = strings.NewReplacer(replacements...).Replace(english)
	}
	return Text{s}
}

// String returns the text in English.
func (t Text) String() string {
	sentences := make([]string, len(t))
	for i, s := range t {
		sentences[i] = s.english
	}
	return strings.Join(sentences, " ")
}
