package isolation

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/lab/demo"
)

// The ten cases of Martin Kleppmann's Hermitage (github.com/ept/hermitage,
// CC BY 4.0), recast for keys and values. A step is a transaction's number,
// then g (get), p (put), s (scan everything), c (commit) or r (roll back).
var hermitage = []struct {
	name, title, steps, rule string
	happened                 func(demo.Timeline) bool
}{
	{"G0", "write cycle", "1:p1=11 2:p1=12 2:p2=22 1:p2=21 1:c 2:c", "the final state is not 12 with 21",
		func(t demo.Timeline) bool { return t.Int("GET 1") == 12 && t.Int("GET 2") == 21 }},
	{"G1a", "aborted read", "1:p1=101 2:s 1:r 2:s 2:c", "T2 never sees 101", scanned("T2", "1=101")},
	{"G1b", "intermediate read", "1:p1=101 2:s 1:p1=11 1:c 2:s 2:c", "T2 never sees 101", scanned("T2", "1=101")},
	{"G1c", "circular information flow", "1:p1=11 2:p2=22 1:g2 2:g1 1:c 2:c", "they do not both see the other's write",
		func(t demo.Timeline) bool { return t.Int("T1: GET 2") == 22 && t.Int("T2: GET 1") == 11 }},
	{"OTV", "observed transaction vanishes", "1:p1=11 1:p2=19 2:p1=12 1:c 3:s 2:p2=18 3:s 2:c 3:s 3:c", "no scan sees 12 with 19", scanned("T3", "1=12 2=19")},
	{"PMP", "predicate with many preceders", "1:s 2:p3=30 2:c 1:s 1:c", "key 3 does not appear to T1", scanned("T1", "3=30")},
	{"P4", "lost update", "1:g1 2:g1 1:p1=11 2:p1=11 1:c 2:c", "they do not both commit", bothCommit},
	{"G-single", "read skew", "1:g1 2:g1 2:g2 2:p1=12 2:p2=18 2:c 1:g2 1:c", "T1 does not see 10 with 18",
		func(t demo.Timeline) bool { return t.Int("T1: GET 1") == 10 && t.Int("T1: GET 2") == 18 }},
	{"G2-item", "write skew", "1:g1 1:g2 2:g1 2:g2 1:p1=11 2:p2=21 1:c 2:c", "they do not both commit", bothCommit},
	{"G2", "write skew over a range", "1:s 2:s 1:p3=30 2:p4=42 1:c 2:c", "they do not both commit", bothCommit},
}

func scanned(label, rows string) func(demo.Timeline) bool {
	return func(t demo.Timeline) bool {
		return slices.ContainsFunc(t.Answers(label+": SCAN"), func(answer string) bool { return strings.Contains(answer, rows) })
	}
}

func bothCommit(t demo.Timeline) bool {
	return t.Last("T1: COMMIT") == "ok" && t.Last("T2: COMMIT") == "ok"
}

// Hermitage returns the cases that the lab's chapter can run.
func (l Lab) Hermitage() (cases []demo.Anomaly) {
	const firstWithScans = 5
	for _, c := range hermitage {
		if l.Part >= firstWithScans || !strings.Contains(c.steps, ":s") {
			cases = append(cases, demo.Anomaly{
				Name: c.name, Script: "# " + c.title + "\n" + expand(c.steps), Rule: c.rule,
				Holds: func(t demo.Timeline) bool { return !c.happened(t) },
			})
		}
	}
	return cases
}

func expand(steps string) string {
	text := "PUT 1 10\nPUT 2 20\n"
	for n := 1; strings.Contains(steps, fmt.Sprint(n, ":")); n++ {
		text += fmt.Sprintf("T%d: BEGIN\n", n)
	}
	verbs := map[byte]string{'g': "GET", 'p': "PUT", 's': "SCAN", 'c': "COMMIT", 'r': "ROLLBACK"}
	for step := range strings.FieldsSeq(steps) {
		text += fmt.Sprintf("T%c: %s %s\n", step[0], verbs[step[2]], strings.ReplaceAll(step[3:], "=", " "))
	}
	return text + "GET 1\nGET 2\n"
}
