package quiz

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/view"
)

// This question asks about the read path, through three tables in L0 and one in L1. Every
// sheet has three reads of the same efforts, in any order. Nobody can foresee a Bloom
// filter's false positive on paper, so no read meets one.

// An effort is the work of one read.
type effort struct {
	consulted int // the tables whose filter it asks
	searched  int // the tables in which it searches a block
	finds     finding
}

// A finding is the entry at which a read stops.
type finding int

const (
	noEntry finding = iota
	aValue
	aTombstone
)

var (
	nearValue  = effort{consulted: 2, searched: 1, finds: aValue}
	farValue   = effort{consulted: 3, searched: 1, finds: aValue}
	deletedKey = effort{consulted: 2, searched: 1, finds: aTombstone}
	absentKey  = effort{consulted: 2, searched: 0, finds: noEntry}
)

const (
	keysInL1      = 4
	inspectLevels = "INSPECT LEVELS"
)

// readPath asks about two reads that find a value, and one that finds none.
func (a author) readPath(miss effort) kind {
	return func() (Question, error) {
		writes := a.puts(slices.Concat(a.farApart(keysInL1), a.farApart(2), a.farApart(2), a.farApart(2)))
		a.makeDeletes(writes[keysInL1:], 2)
		// A flush may leave out a tombstone that hides nothing, which would change the table's range.
		if deletesAnAbsentKey(writes) {
			return Question{}, errUnequal
		}

		script := fourTables(writes)
		explains := prefixed("EXPLAIN GET ", shuffled(a.random, allKeys))
		timeline, err := a.run(slices.Concat(script, []string{inspectLevels}, explains))
		if err != nil {
			return Question{}, err
		}

		var chosen []string
		for _, wanted := range shuffled(a.random, []effort{nearValue, farValue, miss}) {
			i := slices.IndexFunc(explains, func(explain string) bool {
				return effortOf(pictureIn[view.Read](timeline.Result(explain))) == wanted
			})
			if i < 0 {
				return Question{}, errUnequal
			}
			chosen = append(chosen, explains[i])
		}
		return a.askAboutReads(script, chosen, timeline)
	}
}

// fourTables compacts the first writes into L1, and then flushes two at a time.
func fourTables(writes []write) []string {
	script := append(commandsOf(writes[:keysInL1]), "COMPACT")
	for pair := range slices.Chunk(writes[keysInL1:], 2) {
		script = append(script, pair[0].String(), pair[1].String(), "FLUSH")
	}
	return script
}

// farApart picks as many keys from the lower half as from the upper, so that the tables' ranges overlap.
func (a author) farApart(n int) []string {
	half := len(allKeys) / 2
	lower := shuffled(a.random, allKeys[:half])
	upper := shuffled(a.random, allKeys[half:])
	return shuffled(a.random, slices.Concat(lower[:n/2], upper[:n/2]))
}

func effortOf(read view.Read) effort {
	e := effort{consulted: len(consulted(read)), searched: len(searched(read))}
	for _, probe := range read.Probes {
		switch {
		case probe.Entry != nil && probe.Entry.Tombstone:
			e.finds = aTombstone
		case probe.Entry != nil:
			e.finds = aValue
		}
	}
	return e
}

func consulted(read view.Read) []string {
	var tables []string
	for _, probe := range read.Probes {
		if probe.Table != "" {
			tables = append(tables, tableNumber(probe.Table))
		}
	}
	return tables
}

func searched(read view.Read) []string {
	var tables []string
	for _, probe := range read.Probes {
		if probe.Searched {
			tables = append(tables, tableNumber(probe.Table))
		}
	}
	return tables
}

// tableNumber shortens 000010.sst to 10.
func tableNumber(file string) string {
	return strings.TrimLeft(strings.TrimSuffix(file, ".sst"), "0")
}

func (a author) askAboutReads(script, explains []string, timeline demo.Timeline) (Question, error) {
	tables := pictureIn[view.Levels](timeline.Result(inspectLevels)).Tables
	if len(tables) != 4 {
		return Question{}, errUnequal
	}

	q := Question{
		Title: "The read path",
		Prompt: "For each read after these commands, give its result; the tables whose Bloom filter it asks, " +
			"in order; and the table in which it searches a block, or `none`. A read asks no filter of a table " +
			"whose range of keys leaves its key out. Expect no false positives.",
		Given:      withTableNames(script, tables),
		PointsEach: 1,
		Working:    a.transcript(timeline, inspectLevels),
	}
	for _, explain := range explains {
		result := timeline.Result(explain)
		read := pictureIn[view.Read](result)
		get := strings.TrimPrefix(explain, "EXPLAIN ")
		q.ask(get+": result", result.String())
		q.ask(get+": filters asked", listed(consulted(read)))
		q.ask(get+": table searched", listed(searched(read)))
		q.Working = append(q.Working, a.transcript(timeline, explain)...)
	}
	return q, nil
}

// withTableNames says after each COMPACT and FLUSH which table it made.
func withTableNames(script []string, tables []view.TableInfo) []string {
	oldestFirst := slices.SortedFunc(slices.Values(tables), func(a, b view.TableInfo) int {
		return cmp.Compare(a.Name, b.Name)
	})

	var lines []string
	for _, line := range script {
		if line == "COMPACT" || line == "FLUSH" {
			table := oldestFirst[0]
			oldestFirst = oldestFirst[1:]
			line = fmt.Sprintf("%-8s (makes table %s, in L%d)", line, tableNumber(table.Name), table.Level)
		}
		lines = append(lines, line)
	}
	return lines
}
