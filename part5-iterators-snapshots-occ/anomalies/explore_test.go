package anomalies

import (
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/isolation"
)

func explore(t *testing.T, p protocol, program isolation.Program, orders iter.Seq[isolation.Order]) isolation.Exploration {
	t.Helper()
	e, err := Lab.Explore(offered(t, p), program, orders, nil)
	require.NoError(t, err)
	return e
}

func TestExploreFindsEachAnomalyOnlyWhereItCanHappen(t *testing.T) {
	for _, c := range []struct {
		script, anomaly string
		under           []protocol
	}{
		{onCall.Script, "write skew", []protocol{snapshotIsolation}},
		{phantom.Script, "phantom", []protocol{pointValidation, keyLocksOnly}},
		{onCall.Script, "", append([]protocol{pointValidation, keyLocksOnly}, engineKinds...)},
		{phantom.Script, "", engineKinds},
	} {
		program := isolation.Split(schedule(t, c.script))
		for _, p := range c.under {
			e := explore(t, p, program, program.All())
			require.Equal(t, 20, e.Runs)
			require.Equal(t, c.anomaly, e.Verdict.Anomaly, p.name)
		}
	}
}

func TestTheShortestBadScheduleLeavesOutBystanders(t *testing.T) {
	program := isolation.Split(schedule(t, "T1: GET a; T1: PUT a 1; T1: COMMIT; T2: GET b; T2: COMMIT; T3: PUT a 3; T3: COMMIT"))
	e := explore(t, readCommitted, program, program.All())
	require.Equal(t, "T1: GET a\nT3: PUT a 3\nT3: COMMIT\nT1: PUT a 1\nT1: COMMIT\n", e.Shortest.String())
}

func TestAnAbsenceSeenThroughASnapshotIsNotBlamedOnALaterDelete(t *testing.T) {
	const text = "T1: GET y; T2: PUT x 1; T2: PUT y 1; T2: COMMIT; T3: DELETE x; T3: COMMIT; T1: GET x; T1: COMMIT"
	require.Equal(t, "serializable, in the order T1, T2, T3", verdict(t, optimistic, text))
}

var exhaustive = flag.Bool("exhaustive", false, "check every generated program, not one in 64")

// A client is one or two commands under one kind of transaction, or under none.
type client struct {
	begin    string
	commands []string
}

func allClients() (clients []client) {
	commands := []string{"GET a", "GET b", "SCAN", "PUT a 1", "PUT b 1", "DELETE a"} // a exists, and b does not
	for _, begin := range []string{"BEGIN", "BEGIN WAITING", "BEGIN OPTIMISTIC", ""} {
		for _, first := range commands {
			clients = append(clients, client{begin, []string{first}})
			for _, second := range commands {
				clients = append(clients, client{begin, []string{first, second}})
			}
		}
	}
	return clients
}

func programOf(t *testing.T, clients ...client) isolation.Program {
	p := isolation.Program{Name: "generated", Before: schedule(t, "PUT a 0").Lines}
	for i, c := range clients {
		text := strings.Join(c.commands, "\n")
		if label := fmt.Sprintf("T%d: ", i+1); c.begin != "" {
			text = label + strings.ReplaceAll(c.begin+"\n"+text+"\nCOMMIT", "\n", "\n"+label)
		}
		var turns []isolation.Turn
		for _, line := range schedule(t, text).Lines {
			turns = append(turns, isolation.Turn{line})
		}
		if c.begin != "" { // BEGIN takes its turn with the first command
			turns = append([]isolation.Turn{append(turns[0], turns[1]...)}, turns[2:]...)
		}
		p.Clients = append(p.Clients, turns)
	}
	return p
}

// For all of them: go test ./anomalies -run Generated -exhaustive -v
func TestNoInterleavingOfGeneratedTransactionsIsAnAnomaly(t *testing.T) {
	share := 64
	if *exhaustive {
		share = 1
	}
	clients := allClients()
	random := rand.New(rand.NewPCG(4, 4))
	runs := 0
	check := func(p isolation.Program, orders iter.Seq[isolation.Order]) {
		e := explore(t, locking, p, orders)
		require.Equal(t, e.Runs, e.Serializable, "%v\n%v", e.Verdict, e.Shortest)
		runs += e.Runs
	}
	for i, first := range clients {
		for _, second := range clients[i:] {
			if random.IntN(share) == 0 {
				p := programOf(t, first, second)
				check(p, p.All())
			}
		}
	}
	pick := func() client { return clients[random.IntN(len(clients))] }
	for seed := range uint64(2560 / share) {
		p := programOf(t, pick(), pick(), pick())
		check(p, p.Sample(20, seed))
	}
	require.GreaterOrEqual(t, runs, 100_000/share)
	t.Logf("%d interleavings, all serializable", runs)
}
