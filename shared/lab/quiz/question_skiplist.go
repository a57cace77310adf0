package quiz

import (
	"fmt"
	"slices"

	"example.com/terrace/shared/view"
)

// skipList asks for the order of a memtable's nodes. Every sheet has seven writes to sort:
// three to one key, and two each to two more. No key is written twice in a row, and
// there are two tombstones, each of which hides a value.
func (a author) skipList() (Question, error) {
	keys := a.someKeys(3)
	writes := a.puts(shuffled(a.random, slices.Concat(keys, keys, keys[:1])))
	a.makeDeletes(writes, 2)
	if repeatsAKeyAtOnce(writes) || deletesAnAbsentKey(writes) {
		return Question{}, errUnequal
	}
	script := commandsOf(writes)

	const inspect = "INSPECT MEMTABLE"
	timeline, err := a.run(slices.Concat(script, []string{inspect}))
	if err != nil {
		return Question{}, err
	}
	nodes := pictureIn[view.SkipList](timeline.Result(inspect)).Nodes
	if len(nodes) != len(writes) {
		return Question{}, errUnequal
	}

	q := Question{
		Title: "The memtable",
		Prompt: "List the nodes of the skip list after these commands, in the list's order. The first write has " +
			"sequence number 1. Write key and sequence number as in `z@9`, or `z@9 del` for a tombstone.",
		Given:      script,
		PointsEach: 1,
		Working:    a.transcript(timeline, inspect),
	}
	for i, node := range nodes {
		answer := fmt.Sprintf("%s@%d", node.Key, node.Seq)
		if node.Tombstone {
			answer += " del"
		}
		q.ask(fmt.Sprintf("Node %d", i+1), answer)
	}
	return q, nil
}

func repeatsAKeyAtOnce(writes []write) bool {
	for i := 1; i < len(writes); i++ {
		if writes[i].key == writes[i-1].key {
			return true
		}
	}
	return false
}
