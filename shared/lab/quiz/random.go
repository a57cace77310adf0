package quiz

import "fmt"

// keyName gives the keys their names: a, b, c and so on.
func keyName(i int) string {
	return string(rune('a' + i))
}

// randomKey picks one of the first few keys.
func (m *Maker) randomKey(keys int) string {
	return keyName(m.random.IntN(keys))
}

func (m *Maker) oneIn(n int) bool {
	return m.random.IntN(n) == 0
}

func (m *Maker) randomWrite(keys int) string {
	m.lastValue++
	if m.oneIn(4) {
		return "DELETE " + m.randomKey(keys)
	}
	return fmt.Sprintf("PUT %s %d", m.randomKey(keys), m.lastValue)
}

func (m *Maker) randomWrites(n, keys int) []string {
	var lines []string
	for range n {
		lines = append(lines, m.randomWrite(keys))
	}
	return lines
}

func (m *Maker) randomRead(keys int) string {
	const firstWithScans = 5
	if m.Part >= firstWithScans && m.oneIn(4) {
		return "SCAN"
	}
	return "GET " + m.randomKey(keys)
}

// randomTransaction reads, writes, reads again and commits.
func (m *Maker) randomTransaction(label string, keys int) []string {
	m.lastValue++
	firstRead := m.randomRead(keys)
	write := fmt.Sprintf("PUT %s %d", m.randomKey(keys), m.lastValue)
	secondRead := m.randomRead(keys)
	return labelled(label, firstRead, write, secondRead, "COMMIT")
}

// interleave mixes two clients' commands. Whoever has more left is likelier to
// go next, so that the two overlap.
func (m *Maker) interleave(first, second []string) []string {
	var lines []string
	for len(first)+len(second) > 0 {
		pick := m.random.IntN(len(first) + len(second))
		if pick < len(first) {
			lines = append(lines, first[0])
			first = first[1:]
		} else {
			lines = append(lines, second[0])
			second = second[1:]
		}
	}
	return lines
}

func labelled(label string, commands ...string) []string {
	var lines []string
	for _, command := range commands {
		lines = append(lines, label+": "+command)
	}
	return lines
}
