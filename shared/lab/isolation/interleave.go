package isolation

import (
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/terrace/shared/shell/script"
)

// Program is a script with the order between its clients left open.
type Program struct {
	Name          string
	Before, After []script.Line
	Clients       [][]Turn
}

// Turn is one command, with any REQUIREs that follow it: they touch no data,
// so there is no point in interleaving them.
type Turn []script.Line

// Split sorts a script's commands by client. Unlabelled commands before the
// first label set the scene, unlabelled reads after the last look at the
// result, and any other is a client of its own. RETRY is left out.
func Split(s Schedule) Program {
	p := Program{Name: s.Name}
	lines := slices.DeleteFunc(slices.Clone(s.Lines), func(l script.Line) bool { return l.Is("RETRY") })
	for len(lines) > 0 && lines[0].Label == "" {
		p.Before = append(p.Before, lines[0])
		lines = lines[1:]
	}
	for n := len(lines) - 1; n >= 0 && lines[n].Label == "" && !lines[n].Is("PUT") && !lines[n].Is("DELETE"); n-- {
		p.After = slices.Insert(p.After, 0, lines[n])
		lines = lines[:n]
	}
	for _, line := range lines {
		i := slices.IndexFunc(p.Clients, func(turns []Turn) bool { return line.Label != "" && turns[0][0].Label == line.Label })
		switch {
		case i < 0:
			p.Clients = append(p.Clients, []Turn{{line}})
		case line.Is("REQUIRE"):
			last := &p.Clients[i][len(p.Clients[i])-1]
			*last = append(*last, line)
		default:
			p.Clients[i] = append(p.Clients[i], Turn{line})
		}
	}
	return p
}

// Unfinished lists the labels that leave a transaction open.
func (p Program) Unfinished() (labels []string) {
	for _, turns := range p.Clients {
		open := false
		for _, turn := range turns {
			is := func(verbs ...string) bool { return slices.ContainsFunc(verbs, turn[0].Words[0].Is) }
			open = is("BEGIN", "SNAPSHOT", "GET", "SCAN", "PUT", "DELETE") || open && !is("COMMIT", "ROLLBACK", "RELEASE", "CRASH")
		}
		if label := turns[0][0].Label; label != "" && open {
			labels = append(labels, label)
		}
	}
	return labels
}

// Order is one interleaving: whose turn it is, at each step.
type Order []int

// Count is the number of interleavings.
func (p Program) Count() *big.Int {
	count := big.NewInt(1)
	total := int64(0)
	for _, turns := range p.Clients {
		total += int64(len(turns))
		count.Mul(count, new(big.Int).Binomial(total, int64(len(turns))))
	}
	return count
}

func (p Program) serial() (order Order) {
	for client, turns := range p.Clients {
		order = append(order, slices.Repeat([]int{client}, len(turns))...)
	}
	return order
}

// All yields every interleaving, in dictionary order.
func (p Program) All() iter.Seq[Order] {
	return func(yield func(Order) bool) {
		for order := p.serial(); yield(slices.Clone(order)); {
			i := len(order) - 2
			for i >= 0 && order[i] >= order[i+1] {
				i--
			}
			if i < 0 {
				return
			}
			j := len(order) - 1
			for order[j] <= order[i] {
				j--
			}
			order[i], order[j] = order[j], order[i]
			slices.Reverse(order[i+1:])
		}
	}
}

// Sample yields n interleavings, each drawn evenly from all of them.
func (p Program) Sample(n int, seed uint64) iter.Seq[Order] {
	return func(yield func(Order) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range n {
			order := p.serial()
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			if !yield(order) {
				return
			}
		}
	}
}

// Schedule lays the program out in one order. A client may be left out of it.
func (p Program) Schedule(order Order) Schedule {
	lines := slices.Clone(p.Before)
	taken := make([]int, len(p.Clients))
	for _, client := range order {
		lines = append(lines, p.Clients[client][taken[client]]...)
		taken[client]++
	}
	return Schedule{p.Name, append(lines, p.After...)}
}

// switches counts how often the turn passes to another client.
func (o Order) switches() int { return len(slices.Compact(slices.Clone(o))) }
