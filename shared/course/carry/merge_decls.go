package carry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/terrace/shared/course/gosource"
)

// mergeDecl returns a declaration of the next step, with the learner's work in it.
func (p goPackage) mergeDecl(key gosource.Key, result *Result) gosource.Decl {
	next := p.next.decls[key]
	old, wasGiven := p.old.decls[key]
	mine, isThere := p.mine.decls[key]
	if !isThere {
		if wasGiven {
			reason := "Later steps may need it."
			if p.move.IsUpdate {
				reason = "The new version may need it."
			}
			result.note(fmt.Sprintf("%s: %s was missing, and is back. %s", next.File, next.Name, reason))
		}
		return next.Decl
	}

	merged, fits := mergeOne(old.Decl, mine.Decl, next.Decl)
	if p.move.IsUpdate && next.IsStub() && !mine.IsStub() && onlyNamesDiffer(mine.Decl, next.Decl) {
		merged.Head = mine.Head // A parameter's new name is no reason to break a working body.
	}
	if !fits {
		const sentence = "%s: %s changes %s where you had changed it too. Your version is kept above it as a comment."
		result.note(fmt.Sprintf(sentence, p.homeOf(key), p.move.cause(), next.Name))
		reason := fmt.Sprintf("This was your version before %s.", p.move.cause())
		merged.Intro += "// " + reason + "\n//\n" + commentOut(mine.Code()) + "\n\n"
	}
	return merged
}

// mergeOne merges a declaration, or a member of one. If the learner's changes to
// the code do not fit with ours, it takes ours and reports false.
func mergeOne(old, mine, next gosource.Decl) (gosource.Decl, bool) {
	merged := next
	merged.Intro = mergeComments(old.Intro, mine.Intro, next.Intro)
	merged.Doc = mergeComments(old.Doc, mine.Doc, next.Doc)
	merged.After = mine.After
	if mine.After == old.After {
		merged.After = next.After
	}

	var fits bool
	switch {
	case !next.IsFunc():
		merged.Head, fits = mergeHead(old, mine, next)
		return merged, fits
	case !next.IsStub():
		merged.Body, fits = mergeLines(old.Body, mine.Body, next.Body)
	case old.IsStub() && mine.Body == old.Body:
		fits = true // The stub may now name another step.
	default:
		merged.Body = mine.Body
		fits = true
	}
	if next.Head == old.Head {
		merged.Head = mine.Head
	}
	return merged, fits
}

// mergeHead merges a type, a constant or a variable.
func mergeHead(old, mine, next gosource.Decl) (string, bool) {
	// Formatting aligns a struct's fields, so a new field changes the others' spacing.
	if sameWords(mine.Head, old.Head) || sameWords(mine.Head, next.Head) {
		return next.Head, true
	}

	oldMembers, ok1 := old.Members()
	myMembers, ok2 := mine.Members()
	nextMembers, ok3 := next.Members()
	switch {
	case ok1 && ok2 && ok3:
		return mergeMembers(oldMembers, myMembers, nextMembers)
	case sameWords(next.Head, old.Head):
		return mine.Head, true
	default:
		return next.Head, false
	}
}

func sameWords(a, b string) bool {
	return slices.Equal(strings.Fields(a), strings.Fields(b))
}

// mergeMembers merges a struct field by field, or a group name by name.
func mergeMembers(old, mine, next gosource.Members) (string, bool) {
	oldList := gosource.File{Decls: old.List}
	myList := gosource.File{Decls: mine.List}
	list := gosource.File{}

	allFit := true
	for _, member := range next.List {
		oldMember, _ := oldList.Find(member.Name)
		myMember, isThere := myList.Find(member.Name)
		if isThere {
			var fits bool
			member, fits = mergeOne(oldMember, myMember, member)
			allFit = allFit && fits
		}
		list.Decls = append(list.Decls, member)
	}

	for _, member := range mine.List {
		oldMember, wasGiven := oldList.Find(member.Name)
		switch {
		case list.Index(member.Name) >= 0:
			continue
		case !wasGiven:
			list.Insert(member, myList)
		case !sameWords(member.Intro+member.Text(), oldMember.Intro+oldMember.Text()):
			allFit = false // The member goes, and the learner has written something on it.
		}
	}

	// A short struct may stand on one line, but the merged one must not.
	for i, member := range list.Decls {
		if !strings.Contains(member.Intro, "\n") {
			list.Decls[i].Intro = "\n"
		}
	}
	merged := gosource.Members{Opening: next.Opening, List: list.Decls}
	merged.Closing = "\n" + strings.TrimLeft(mergeComments(old.Closing, mine.Closing, next.Closing), "\n")
	return merged.Text(), allFit
}

// mergeLines applies both sides' changes to a text. If they touch the same lines,
// it takes ours and reports false.
func mergeLines(old, mine, next string) (string, bool) {
	if mine == old || mine == next {
		return next, true
	}
	if next == old {
		return mine, true
	}

	edits, fits := udiff.Merge(udiff.Lines(old, mine), udiff.Lines(old, next))
	if !fits {
		return next, false
	}
	merged, err := udiff.Apply(old, edits)
	if err != nil {
		return next, false
	}
	return merged, true
}

// mergeComments merges text that holds only comments. If both sides have changed
// the same lines, the learner's come first and ours follow.
func mergeComments(old, mine, next string) string {
	merged, fits := mergeLines(old, mine, next)
	if fits {
		return merged
	}

	var added string
	for line := range strings.Lines(mine) {
		words := strings.TrimSpace(line)
		if !strings.Contains(old, words) && !strings.Contains(next, words) {
			added += words + "\n"
		}
	}
	ours := strings.TrimLeft(next, "\n")
	return strings.TrimSuffix(next, ours) + added + ours
}
