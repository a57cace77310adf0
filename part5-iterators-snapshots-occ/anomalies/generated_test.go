package anomalies

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/isolation"
	"example.com/terrace/shared/shell/script"
)

var exhaustive = flag.Bool("exhaustive", false, "check every generated program, not one in 64")

// A client is one or two commands under one kind of transaction.
type client struct {
	begin    string
	commands []string
}

// noTransaction is the begin of a client whose commands are plain.
const noTransaction = ""

func allClients() []client {
	// When a program starts, the key a exists and the key b does not.
	commands := []string{"GET a", "GET b", "SCAN", "PUT a 1", "PUT b 1", "DELETE a"}

	var clients []client
	for _, begin := range []string{"BEGIN", "BEGIN WAITING", "BEGIN OPTIMISTIC", noTransaction} {
		for _, first := range commands {
			clients = append(clients, client{begin: begin, commands: []string{first}})
			for _, second := range commands {
				clients = append(clients, client{begin: begin, commands: []string{first, second}})
			}
		}
	}
	return clients
}

func parseLine(t *testing.T, label, command string) script.Line {
	t.Helper()
	line, err := script.Parse(command)
	require.NoError(t, err)
	line.Label = label
	return line
}

func (c client) turns(t *testing.T, label string) []isolation.Turn {
	t.Helper()
	if c.begin == noTransaction {
		label = ""
	}
	var turns []isolation.Turn
	for _, command := range c.commands {
		turns = append(turns, isolation.Turn{parseLine(t, label, command)})
	}
	if c.begin == noTransaction {
		return turns
	}

	// BEGIN takes its turn with the first command.
	turns[0] = slices.Insert(turns[0], 0, parseLine(t, label, c.begin))
	return append(turns, isolation.Turn{parseLine(t, label, "COMMIT")})
}

func programOf(t *testing.T, clients ...client) isolation.Program {
	t.Helper()
	program := isolation.Program{Name: "generated", Before: schedule(t, "PUT a 0").Lines}
	for i, c := range clients {
		label := fmt.Sprintf("T%d", i+1)
		program.Clients = append(program.Clients, c.turns(t, label))
	}
	return program
}

// To check all of them: go test ./anomalies -run Generated -exhaustive -v
func TestNoInterleavingOfGeneratedTransactionsIsAnAnomaly(t *testing.T) {
	oneIn := 64
	if *exhaustive {
		oneIn = 1
	}
	clients := allClients()
	random := rand.New(rand.NewPCG(4, 4))

	runs := 0
	check := func(program isolation.Program, orders []isolation.Order) {
		found, err := Lab.Explore(offered(t, locking), program, orders, nil)
		require.NoError(t, err)
		require.Equal(t, found.Runs, found.Serializable, "this run is %v\n%v", found.Verdict, found.Shortest)
		runs += found.Runs
	}

	// Two clients are run in every order.
	for i, first := range clients {
		for _, second := range clients[i:] {
			if random.IntN(oneIn) == 0 {
				pair := programOf(t, first, second)
				check(pair, pair.All())
			}
		}
	}

	// Three clients have too many orders, so they are run in a sample.
	randomClient := func() client {
		return clients[random.IntN(len(clients))]
	}
	for seed := range uint64(2560 / oneIn) {
		triple := programOf(t, randomClient(), randomClient(), randomClient())
		check(triple, triple.Sample(20, seed))
	}

	require.GreaterOrEqual(t, runs, 100_000/oneIn)
	t.Logf("%d interleavings, all serializable", runs)
}
