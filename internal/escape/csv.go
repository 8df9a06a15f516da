package escape

import (
	"regexp"
	"strings"
)

// CSVRow returns a line of a CSV file. Package csv is not used, because it cannot be made to quote a cell with a semicolon.
func CSVRow(cells ...string) string {
	quoted := make([]string, len(cells))
	for i, text := range cells {
		quoted[i] = cell(text)
	}
	return strings.Join(quoted, ",") + "\n"
}

// formulaStart finds where a spreadsheet could start a formula. One that splits at semicolons sees
// quotation marks only at the start of its own cells, so quoting alone does not stop it.
var formulaStart = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+@-])`)

// cell quotes a user's text, and keeps it from being run by a spreadsheet or obeyed by a terminal.
func cell(text string) string {
	text = formulaStart.ReplaceAllString(Text(text), "$1'$2")
	if strings.ContainsAny(text, `",;`) || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
