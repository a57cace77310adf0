package carry

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/course/gosource"
)

// merge carries each of the package's files into the result.
func (p goPackage) merge(result *Result) error {
	names := slices.Concat(sortedKeys(p.mine.files), sortedKeys(p.next.files))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if err := p.mergeFile(name, result); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (p goPackage) mergeFile(name string, result *Result) error {
	old := p.old.files[name]
	next, isGiven := p.next.files[name]
	mine, isThere := p.mine.files[name]

	file := mine
	file.Decls = nil
	file.Header = mergeFrame(old.Header, mine.Header, next.Header, isThere, isGiven)
	file.Tail = mergeFrame(old.Tail, mine.Tail, next.Tail, isThere, isGiven)
	for _, d := range mine.Decls {
		file.Decls = append(file.Decls, p.whatStays(name, d, result)...)
	}

	imports := next.Imports
	for _, d := range next.Decls {
		key := gosource.KeyOf(name, d)
		if p.homeOf(key) == name && file.Index(d.Name) < 0 {
			file.Insert(p.mergeDecl(key, result), next)
		}
	}
	for _, d := range file.Decls {
		key := gosource.KeyOf(name, d)
		imports = slices.Concat(imports, p.next.decls[key].Imports, p.mine.decls[key].Imports)
	}

	isBare := len(file.Decls) == 0 && len(old.Decls)+len(next.Decls) > 0
	hasMyComments := isThere && (mine.Header != old.Header || mine.Tail != old.Tail)
	if isBare && !hasMyComments {
		delete(result.Files, name)
		return nil
	}

	// A file in which nothing changes is not even formatted.
	if isThere && bytes.Equal(file.Text(), mine.Text()) {
		return nil
	}
	text, err := file.Tidy(imports)
	result.Files[name] = text
	return err
}

// mergeFrame merges the text before a file's declarations, or after them.
func mergeFrame(old, mine, next string, isThere, isGiven bool) string {
	switch {
	case !isThere:
		return next
	case !isGiven:
		return mine
	case old == "" && strings.Contains(next, "package "):
		// The learner has made a file with the name that we now use.
		comments := mine[:strings.LastIndex(mine, "package ")]
		return comments + next
	default:
		return mergeComments(old, mine, next)
	}
}

// homeOf returns the file in which a given declaration is to stand. That is our
// choice, unless the learner has moved it.
func (p goPackage) homeOf(key gosource.Key) string {
	mine, isThere := p.mine.decls[key]
	if isThere && mine.File != p.old.decls[key].File {
		return mine.File
	}
	return p.next.decls[key].File
}

// whatStays returns what takes the place of one of the learner's declarations.
func (p goPackage) whatStays(fileName string, mine gosource.Decl, result *Result) []gosource.Decl {
	key := gosource.KeyOf(fileName, mine)
	old, wasGiven := p.old.decls[key]
	_, isGiven := p.next.decls[key]
	switch {
	case isGiven && p.homeOf(key) == fileName:
		return []gosource.Decl{p.mergeDecl(key, result)}
	case isGiven:
		return nil
	case wasGiven:
		return p.retire(fileName, old.Decl, mine, result)
	default:
		return []gosource.Decl{mine}
	}
}

// retire deals with a declaration that we no longer give. If there is anything
// of the learner's in it, it stays as a comment.
func (p goPackage) retire(fileName string, old, mine gosource.Decl, result *Result) []gosource.Decl {
	isOurs := mine.IsFunc() && slices.Contains(p.move.Ours, Fingerprint(mine.Body))
	if isOurs {
		old.Body = mine.Body
	}

	if mine.Text() != old.Text() {
		const sentence = "%s: %s is not needed %s. Yours is kept there as a comment."
		result.note(fmt.Sprintf(sentence, fileName, mine.Name, p.move.since()))
		reason := fmt.Sprintf("This is not needed %s. Delete it when you have no more use for it.", p.move.since())
		return []gosource.Decl{asComment(mine, reason)}
	}
	if isOurs {
		const sentence = "%s: %s is not needed %s. It was the same as ours, and has been removed."
		result.note(fmt.Sprintf(sentence, fileName, mine.Name, p.move.since()))
	}
	if strings.TrimSpace(mine.Intro) != strings.TrimSpace(old.Intro) {
		return []gosource.Decl{{Intro: strings.TrimRight(mine.Intro, "\n")}}
	}
	return nil
}

// asComment returns a nameless declaration that is only a comment.
func asComment(d gosource.Decl, reason string) gosource.Decl {
	return gosource.Decl{Intro: d.Intro + "// " + reason + "\n//\n" + commentOut(d.Text())}
}

// commentOut puts comment marks before each line of some code.
func commentOut(code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight("// "+line, " ")
	}
	return strings.Join(lines, "\n")
}
