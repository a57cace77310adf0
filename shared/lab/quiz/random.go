package quiz

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/terrace/shared/lab/isolation"
)

// A write is a PUT, or a DELETE if it has no value.
type write struct {
	key   string
	value string
}

func (w write) isDelete() bool {
	return w.value == ""
}

func (w write) String() string {
	if w.isDelete() {
		return "DELETE " + w.key
	}
	return "PUT " + w.key + " " + w.value
}

func commandsOf(writes []write) []string {
	var commands []string
	for _, w := range writes {
		commands = append(commands, w.String())
	}
	return commands
}

func deletesAnAbsentKey(writes []write) bool {
	present := map[string]bool{}
	for _, w := range writes {
		if w.isDelete() && !present[w.key] {
			return true
		}
		present[w.key] = !w.isDelete()
	}
	return false
}

// shuffled returns a copy of things in a random order.
func shuffled[T any](random *rand.Rand, things []T) []T {
	things = slices.Clone(things)
	random.Shuffle(len(things), func(i, j int) {
		things[i], things[j] = things[j], things[i]
	})
	return things
}

// allKeys is the keys that a script can have.
var allKeys = []string{"a", "b", "c", "d", "e", "f", "g", "h"}

// someKeys picks n different keys, in a random order.
func (a author) someKeys(n int) []string {
	return shuffled(a.random, allKeys)[:n]
}

// puts gives each of the keys a value of two digits. No value comes twice, so an
// answer shows which write it is from, and none can be taken for a sequence number.
func (a author) puts(keys []string) []write {
	const least, choices = 20, 80
	values := a.random.Perm(choices)

	var writes []write
	for i, key := range keys {
		writes = append(writes, write{key: key, value: strconv.Itoa(least + values[i])})
	}
	return writes
}

// makeDeletes turns n of the writes into deletes.
func (a author) makeDeletes(writes []write, n int) {
	for _, i := range a.random.Perm(len(writes))[:n] {
		writes[i].value = ""
	}
}

// interleaving draws an order for clients that have the same number of turns. The turn
// passes to another client the given number of times, so no order is nearly serial.
func (a author) interleaving(clients, turnsEach, switches int) isolation.Order {
	var order isolation.Order
	for client := range clients {
		order = append(order, slices.Repeat([]int{client}, turnsEach)...)
	}
	for order.Switches() != switches {
		order = shuffled(a.random, order)
	}
	return order
}
