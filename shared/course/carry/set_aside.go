package carry

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// A Compiler compiles a module, and returns its complaints. There are none if it compiles.
type Compiler func(files chapters.Files) (complaints string, err error)

// A complaint is one of the compiler's messages.
type complaint struct {
	line int
	text string
}

var complaintPattern = regexp.MustCompile(`(?m)^(?:\./)?([^\s:]+\.go):(\d+):\d+: (.*)$`)

// SetAside turns into comments those pieces of the learner's code that no longer
// compile, until the rest does. One stale function would otherwise keep them from
// running any test at all.
func (m Move) SetAside(result *Result, compile Compiler) error {
	given, err := gosource.ParseModule(m.Next)
	if err != nil {
		return err
	}
	when := "in step " + m.Step
	if m.IsUpdate {
		when = m.since()
	}
	s := sorter{step: m.Step, when: when, given: given.Index(), result: result}

	for {
		out, err := compile(result.Files)
		if out == "" || err != nil {
			return err
		}

		before := maps.Clone(result.Files)
		complaints := complaintsByFile(out)
		for _, name := range sortedKeys(complaints) {
			if err := s.setAsideIn(name, complaints[name]); err != nil {
				return err
			}
		}
		if len(before.ChangesTo(result.Files)) == 0 {
			result.note("The code does not compile yet:\n" + out)
			return nil
		}
	}
}

func complaintsByFile(out string) map[string][]complaint {
	byFile := map[string][]complaint{}
	for _, match := range complaintPattern.FindAllStringSubmatch(out, -1) {
		name := strings.ReplaceAll(match[1], `\`, "/")
		name = strings.TrimPrefix(name, "./")
		line, _ := strconv.Atoi(match[2])
		byFile[name] = append(byFile[name], complaint{line: line, text: match[3]})
	}
	return byFile
}

// A sorter sorts the code that compiles from the code that does not.
type sorter struct {
	step   string
	when   string // such as "in step 3c"
	given  map[gosource.Key]gosource.Placed
	result *Result
}

func (s sorter) setAsideIn(name string, complaints []complaint) error {
	text, isThere := s.result.Files[name]
	if !isThere {
		return nil
	}
	file, err := gosource.Parse(name, text)
	if err != nil {
		return err
	}

	// Lines are counted from the end of the file, where the declarations end.
	changed := false
	line := 1 + strings.Count(string(text), "\n") - strings.Count(file.Tail, "\n")
	for i, d := range slices.Backward(file.Decls) {
		lastLine := line
		firstLine := lastLine - strings.Count(d.Code(), "\n")
		line = firstLine - strings.Count(d.Intro+d.Doc, "\n")

		for _, c := range complaints {
			if firstLine <= c.line && c.line <= lastLine {
				c.line -= firstLine
				file.Decls[i] = s.setAside(name, gosource.Placed{Decl: d, Imports: file.Imports}, c)
				changed = changed || file.Decls[i].Code() != d.Code()
				break
			}
		}
	}

	if changed {
		s.result.Files[name], err = file.Tidy(nil)
	}
	return err
}

// setAside returns a declaration without the learner's code that the compiler
// complains of. The complaint's line is counted from 0, at the start of the code.
func (s sorter) setAside(name string, placed gosource.Placed, c complaint) gosource.Decl {
	d := placed.Decl
	given, isGiven := s.given[gosource.KeyOf(name, d)]
	reason := fmt.Sprintf("This does not compile %s: %s", s.when, c.text)
	isInHead := !d.IsFunc() || c.line <= strings.Count(d.Head, "\n")
	lines := strings.Split(d.Code(), "\n")

	switch {
	case !isGiven && isInHead:
		d = asComment(d, reason)
		s.tell(name, strings.TrimSuffix(strings.TrimSpace(lines[0]), " {"), c)
	case d.IsFunc() && isGiven && !given.IsStub() && d.Body != given.Body:
		d.Intro += "// " + reason + "\n//\n" + commentOut(d.Code()) + "\n\n"
		d.Head = given.Head
		d.Body = given.Body
		s.tell(name, "your version of "+d.Name, c)
	case d.IsFunc() && (!isGiven || given.IsStub()) && !gosource.SameCode(d.Body, gosource.Stub(s.step, d.Name)):
		d.Body = bodyAsComment(d.Body, reason+importsUsedBy(placed), gosource.Stub(s.step, d.Name))
		s.tell(name, d.Name, c)
	case !d.IsFunc() && isMyLine(lines, c.line, given.Head):
		s.tell(name, "a line of yours in "+d.Name, c)
		lines[c.line] = "// " + reason + "\n" + commentOut(strings.TrimSpace(lines[c.line]))
		d.Head = strings.Join(lines, "\n")
	}
	return d
}

func (s sorter) tell(file, what string, c complaint) {
	s.result.note(fmt.Sprintf("%s: %s no longer compiles (%s). It is kept there as a comment.", file, what, c.text))
}

// isMyLine reports whether a line is inside a struct or a group, and is not one that we gave.
func isMyLine(lines []string, i int, given string) bool {
	isInside := 0 < i && i < len(lines)-1
	isGiven := slices.ContainsFunc(strings.Split(given, "\n"), func(line string) bool {
		return gosource.SameCode(line, lines[i])
	})
	return isInside && !isGiven
}

// importsUsedBy returns a line that names the packages in a body. A comment keeps
// no import alive, so the learner may have to put them back.
func importsUsedBy(d gosource.Placed) string {
	code := " " + strings.Join(gosource.Tokens(d.Body), " ")
	var paths []string
	for _, imp := range d.Imports {
		if strings.Contains(code, " "+imp.Name+" . ") {
			paths = append(paths, strconv.Quote(imp.Path))
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return "\nIt imports " + strings.Join(paths, ", ") + "."
}

// bodyAsComment returns a stub that holds the old body as a comment.
func bodyAsComment(body, reason, stub string) string {
	inside := strings.Trim(body[1:len(body)-1], "\n ")
	inside = strings.ReplaceAll("\n"+inside, "\n\t", "\n")
	const advice = "Bring it up to date or write it anew, as the brief says, in place of the panic."
	return "{\n" + commentOut(reason+"\n"+advice+"\n"+inside) + stub[1:]
}
