package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/shell/script"
)

// firstWithTransactions is the part that gives labels their meaning.
const firstWithTransactions = 4

// arrivals lists the commands that part 1 lacks, so that an early chapter can
// say where to find one.
var arrivals = [][]string{
	2: {"INSPECT MEMTABLE"},
	3: {"FLUSH", "COMPACT", "STATS", "EXPLAIN GET key", "INSPECT LEVELS"},
	4: {"BEGIN", "BEGIN WAITING", "GET key FOR UPDATE", "COMMIT", "ROLLBACK", "LOCKS", "RETRY", "REQUIRE condition"},
	5: {"BEGIN OPTIMISTIC", "SCAN [from [to]]", "SNAPSHOT", "RELEASE", "EXPLAIN SCAN [from [to]]"},
}

func verb(syntax string) string {
	word, _, _ := strings.Cut(syntax, " ")
	return word
}

// match fits words to a syntax. It returns the arguments, and the words with
// their keywords in upper case.
func match(syntax string, words []script.Word) (args []string, tidy []script.Word, ok bool) {
	if !words[0].Is(verb(syntax)) {
		return nil, nil, false
	}
	slots := strings.Fields(syntax)
	if len(words) > len(slots) || len(words) < len(slots) && slots[len(words)][0] != '[' {
		return nil, nil, false
	}
	tidy = slices.Clone(words)
	for i, w := range words {
		switch {
		case slots[i] != strings.ToUpper(slots[i]):
			args = append(args, w.Text)
		case w.Is(slots[i]):
			tidy[i].Text = slots[i]
		default:
			return nil, nil, false
		}
	}
	return args, tidy, true
}

// resolve finds the command that a line asks for, and tidies the line's words.
func resolve(commands []Command, part int, line *script.Line) (Command, []string, error) {
	var forms []string
	for _, c := range commands {
		if args, tidy, ok := match(c.Syntax, line.Words); ok {
			line.Words = tidy
			return c, args, nil
		}
		if line.Is(verb(c.Syntax)) {
			forms = append(forms, c.Syntax)
		}
	}
	if err := comesLater(part, *line, len(forms) == 0); err != nil {
		return Command{}, nil, err
	}
	if len(forms) == 0 {
		return Command{}, nil, fmt.Errorf("unknown command %s; HELP lists the commands", line.Words[0])
	}
	return Command{}, nil, misuse(forms, *line)
}

// comesLater names the part that brings the command, if it is a later one.
// With byVerb, the first word is enough to go by.
func comesLater(part int, line script.Line, byVerb bool) error {
	var err error
	for later := part + 1; later < len(arrivals); later++ {
		for _, syntax := range arrivals[later] {
			if _, _, ok := match(syntax, line.Words); ok {
				return arrivesIn(syntax, later)
			}
			if err == nil && byVerb && line.Is(verb(syntax)) {
				err = arrivesIn(verb(syntax), later)
			}
		}
	}
	return err
}

func arrivesIn(what string, part int) error {
	return fmt.Errorf("%s comes in part %d; run that part's shell", what, part)
}

// misuse explains why a known command does not fit any of its forms.
func misuse(forms []string, line script.Line) error {
	slots := strings.Fields(forms[0])
	usage := "write " + strings.Join(forms, ", or ")
	if len(line.Words) < len(slots) {
		if line.Comment != "" {
			usage += fmt.Sprintf(" (%s was taken as a comment; put it in double quotes if it is an argument)", script.Brief(line.Comment))
		}
		if name := slots[len(line.Words)]; name != strings.ToUpper(name) {
			return fmt.Errorf("the %s is missing; %s", name, usage)
		}
	} else if len(line.Words) > len(slots) {
		if forms[0] != strings.ToUpper(forms[0]) {
			usage += ", with double quotes around an argument that has spaces"
		}
		return fmt.Errorf("%s is a word too many; %s", line.Words[len(slots)], usage)
	}
	return errors.New("there is no such form of " + slots[0] + "; " + usage)
}
