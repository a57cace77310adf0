package quiz

import (
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/shell"
)

func (m *Maker) questions() []question {
	switch m.Part {
	case 1:
		return []question{m.crash(), m.offsets(), m.crash()}
	case 2:
		return []question{m.nodes(), m.crash(), m.nodes()}
	case 3:
		return []question{m.tables(), m.crash(), m.tables()}
	case 4:
		return []question{m.crash(), m.schedule("locking"), m.schedule("waiting"), m.schedule("read-committed")}
	default:
		return []question{m.snapshots(), m.schedule("waiting"), m.schedule("optimistic"), m.schedule("snapshot-isolation")}
	}
}

func is(keywords ...string) func(shell.Event) bool {
	return func(e shell.Event) bool {
		return slices.ContainsFunc(keywords, func(k string) bool { return e.Line.Is(k) })
	}
}

func (m *Maker) key(of int) string { return string(rune('a' + m.random.IntN(of))) }

// writes returns n random writes to the first few keys.
func (m *Maker) writes(n, keys int) (lines []string) {
	for range n {
		m.values++
		if m.random.IntN(4) == 0 {
			lines = append(lines, "DELETE "+m.key(keys))
		} else {
			lines = append(lines, fmt.Sprint("PUT ", m.key(keys), " ", m.values))
		}
	}
	return lines
}

func labelled(label string, lines ...string) []string {
	for i := range lines {
		lines[i] = label + ": " + lines[i]
	}
	return lines
}

func (m *Maker) crash() question {
	script := m.writes(3, 3)
	for range 3 {
		crash := []string{"CRASH"}
		switch n := m.random.IntN(3); {
		case m.Part >= 4:
			crash = append(labelled("T1", m.writes(2, 3)...), [][]string{{"CRASH"}, {"T1: COMMIT", "CRASH"}, {"T1: CRASH DURING COMMIT"}}[n]...)
		case n > 0:
			crash = slices.Concat(m.writes(1, 3), []string{"CRASH DURING " + m.writes(1, 3)[0]})
		default:
			crash = append(m.writes(1, 3), crash...)
		}
		script = append(script, crash...)
	}
	return question{
		prompt: "Which writes survive? `CRASH DURING` cuts the power when half of that command's record has landed.",
		script: append(script, "GET a", "GET b", "GET c"), hidden: is("GET"),
	}
}

func (m *Maker) offsets() question {
	return question{
		prompt: "For each record of the log, give its offset, its payload in hexadecimal, and the length that its header says was synced. A header has 20 bytes; `a` is 61 and `0` is 30.",
		script: append(m.writes(3, 6), "INSPECT LOG"), hidden: is("INSPECT"),
	}
}

func (m *Maker) nodes() question {
	return question{
		prompt: "List the nodes of the skip list in order, as key@sequence, and mark the tombstones. Heights do not matter.",
		script: append(m.writes(7, 3), "INSPECT MEMTABLE"), hidden: is("INSPECT"),
	}
}

func (m *Maker) tables() question {
	script := slices.Concat([]string{"PUT a 0", "PUT h 0"}, m.writes(3, 8), []string{"COMPACT"})
	for range 3 {
		script = append(append(script, m.writes(2, 8)...), "FLUSH")
	}
	script = append(append(script, m.writes(1, 8)...), "INSPECT LEVELS")
	for _, k := range m.random.Perm(8)[:3] {
		script = append(script, "EXPLAIN GET "+string(rune('a'+k)))
	}
	q := question{
		prompt: "What does each read give? Which tables does it consult, and in which of them does it search a block? Expect no false positives.",
		script: script, hidden: is("EXPLAIN"),
	}
	// Nobody can foresee a false positive on paper, so draw again if there is one.
	if lines, _ := m.run(q, true); strings.Contains(strings.Join(lines, "\n"), ": not there") {
		return m.tables()
	}
	return q
}

func (m *Maker) snapshots() question {
	return question{
		prompt: "What does each scan read? The last also lists every version that the compaction kept: which are they?",
		script: slices.Concat(m.writes(4, 3), []string{"S1: SNAPSHOT"}, m.writes(3, 3), []string{"S2: SNAPSHOT"}, m.writes(3, 3),
			[]string{"COMPACT", "S1: SCAN", "S2: SCAN", "EXPLAIN SCAN"}),
		hidden: is("SCAN", "EXPLAIN"),
	}
}

func (m *Maker) schedule(protocol string) question {
	read := func() string {
		if m.Part >= 5 && m.random.IntN(4) == 0 {
			return "SCAN"
		}
		return "GET " + m.key(2)
	}
	var clients [2][]string
	for i := range clients {
		m.values++
		clients[i] = labelled(fmt.Sprint("T", i+1), read(), fmt.Sprint("PUT ", m.key(2), " ", m.values), read(), "COMMIT")
	}
	script := []string{"PUT a 0", "PUT b 0"}
	for len(clients[0])+len(clients[1]) > 0 {
		// Whoever is behind is likelier to go, so that the two overlap.
		i := min(m.random.IntN(len(clients[0])+len(clients[1]))/max(len(clients[0]), 1), 1)
		if len(clients[0]) == 0 {
			i = 1
		}
		script = append(script, clients[i][0])
		clients[i] = clients[i][1:]
	}
	how := map[string]string{"locking": "two-phase locking that fails at once", "waiting": "two-phase locking that waits", "optimistic": "optimistic transactions"}[protocol]
	if how == "" {
		how = strings.ReplaceAll(protocol, "-", " ")
	}
	return question{prompt: "Under " + how + ": what does each command give? Who blocks, and who aborts?", script: script, protocol: protocol}
}
