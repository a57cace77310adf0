package exercise

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/terrace/shared/course/outline"
	"example.com/terrace/shared/course/patch"
)

var (
	fieldNames   = []string{"Time", "Files", "Tests", "Invariant"}
	neededFields = []string{"Files", "Tests", "Invariant"}
)

// fieldExamples has a value for each field, to show in a message.
var fieldExamples = map[string]string{
	"Time":      "20 minutes",
	"Files":     "`engine/write.go`",
	"Tests":     "`engine`, `TestGetReturnsWhatWasLastWritten`",
	"Invariant": "An empty value is a value.",
}

var (
	// fieldStart captures the name of a list item such as "- Files:" or "* **Files**:".
	fieldStart = regexp.MustCompile(`(?m)^[ \t]*[-*+][ \t]*[*_]*(\pL+)[*_]*[ \t]*:[*_]*`)

	// paragraphStart does not match an indented paragraph, which belongs to the item above it.
	paragraphStart = regexp.MustCompile(`\n[ \t]*\n\S`)

	outerItem  = regexp.MustCompile(`\n[-*+][ \t]`)
	quotedName = regexp.MustCompile("`([^`]*[^`\\s][^`]*)`")

	// bareName matches a word that looks like a file, a package or a test.
	bareName = regexp.MustCompile(`\b((Test|Fuzz|Example)[A-Z_]\w*|\w+/[\w/.]*\w|\w+\.go|engine)\b`)

	// testName matches what is meant as a test, even if it is misspelt. Packages are in lower case.
	testName = regexp.MustCompile(`^(?i:test|fuzz|example)|^[A-Z][^/]*$`)
)

// A mention is a name between backquotes.
type mention struct {
	name string
	line int
}

// A testMention is a package, with the tests that follow it.
type testMention struct {
	pkg   mention
	tests []mention
}

// readVisible reads what comes before the hints, all of which a student gets.
func (d *description) readVisible(visible outline.Text) {
	d.Text = visible.Trimmed().Raw
	for _, diff := range patch.Diffs(visible.Raw) {
		if diff.File != "" {
			d.report(visible.Line+diff.Line-1, "Explanation", "students would be handed this diff; move it into %s", explanationFold)
		}
	}
	d.readFields(visible)
}

func (d *description) readFields(visible outline.Text) {
	first, paragraphs := visible.Split(paragraphStart)
	var others []outline.Text
	for _, paragraph := range slices.Insert(paragraphs, 0, first) {
		_, items := paragraph.Split(fieldStart)
		if !slices.ContainsFunc(items, isField) {
			others = append(others, items...)
			continue
		}
		for _, item := range items {
			d.readField(item)
		}
	}

	// An item of another list, such as "- Note: …", is only text, unless it looks like
	// a field that is missing.
	for _, item := range others {
		meant := nearest(nameOf(item), neededFields)
		if meant != "" && d.fieldLines[meant] == 0 {
			d.readField(item)
		}
	}

	for _, name := range neededFields {
		if d.fieldLines[name] == 0 {
			d.report(d.line, name, `it is missing; before the hints, add a line such as "- %s: %s"`, name, fieldExamples[name])
		}
	}
}

func nameOf(item outline.Text) string {
	return fieldStart.FindStringSubmatch(item.Prose)[1]
}

func isField(item outline.Text) bool {
	typed := nameOf(item)
	return strings.EqualFold(typed, nearest(typed, fieldNames))
}

// valueOf returns what follows an item's colon, with the lines onto which it is wrapped.
func valueOf(item outline.Text) outline.Text {
	start := fieldStart.FindString(item.Prose)
	value, _ := item.From(len(start)).Split(outerItem)
	return value
}

func (d *description) readField(item outline.Text) {
	typed := nameOf(item)
	name := nearest(typed, fieldNames)
	earlier := d.fieldLines[name]
	isUnknown := name == "" || (!isField(item) && earlier != 0)
	if isUnknown {
		d.report(item.Line, typed, "there is no such field; the fields are %s", strings.Join(fieldNames, ", "))
		return
	}
	if !isField(item) {
		d.report(item.Line, typed, "there is no such field; did you mean %s?", name)
	}

	// The tests may have a line for each package.
	if earlier != 0 && name != "Tests" {
		d.report(item.Line, name, "it is given on line %d already; keep one of the two", earlier)
		return
	}
	d.fieldLines[name] = item.Line

	value := valueOf(item)
	if oneLine(value.Raw) == "" {
		d.report(item.Line, name, `it is empty; write something like "- %s: %s"`, name, fieldExamples[name])
		return
	}
	switch name {
	case "Time":
		d.Time = oneLine(value.Raw)
	case "Invariant":
		d.Invariant = oneLine(value.Raw)
	case "Files":
		d.readFiles(value)
	case "Tests":
		d.readTests(value)
	}
}

func (d *description) readFiles(value outline.Text) {
	d.fileNames = d.readNames("Files", value)
	for _, file := range d.fileNames {
		d.Files = append(d.Files, file.name)
	}
}

// readTests reads a list in which each package is followed by its tests. So
// "`engine/wal`, `engine`, `TestA`" means all of engine/wal, and engine's TestA.
func (d *description) readTests(value outline.Text) {
	for _, m := range d.readNames("Tests", value) {
		last := len(d.Tests) - 1
		switch {
		case !testName.MatchString(m.name):
			d.Tests = append(d.Tests, Tests{Package: m.name})
			d.testNames = append(d.testNames, testMention{pkg: m})
		case last < 0:
			d.report(m.line, "Tests", "%q comes before any package; name its package first, as in %s", m.name, fieldExamples["Tests"])
		default:
			d.Tests[last].Names = append(d.Tests[last].Names, m.name)
			d.testNames[last].tests = append(d.testNames[last].tests, m)
		}
	}
}

// readNames returns the names that a field has between backquotes. Other words may stand
// among them, but none that looks like a name, since it would be left out in silence.
func (d *description) readNames(field string, value outline.Text) []mention {
	if strings.Count(value.Raw, "`")%2 != 0 {
		d.report(value.Line, field, "a backquote is missing; put each name between two, as in %s", fieldExamples[field])
		return nil
	}

	var names []mention
	for _, span := range quotedName.FindAllStringSubmatchIndex(value.Raw, -1) {
		quoted := value.Slice(span[2], span[3])
		name := strings.ReplaceAll(oneLine(quoted.Raw), `\`, "/")
		names = append(names, mention{name: path.Clean(name), line: quoted.Line})
	}

	bare := bareName.FindAllString(quotedName.ReplaceAllString(value.Raw, " "), -1)
	if len(names) == 0 {
		bare = []string{oneLine(value.Raw)}
	}
	if len(bare) > 0 {
		d.report(value.Line, field, "%q needs backquotes around each name, as in %s", strings.Join(bare, ", "), fieldExamples[field])
		return nil
	}
	return names
}
