package isolation

import (
	"slices"

	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

// Program is a script with the order between its clients left open.
type Program struct {
	Name    string
	Before  []script.Line // these set the scene
	Clients [][]Turn
	After   []script.Line // these look at the result

	Unfinished []string // the labels that leave a transaction open
}

// Turn is one command, with any REQUIREs that follow it. They touch no data,
// so there is no point in interleaving them.
type Turn []script.Line

// A command is a line, along with what it does.
type command struct {
	script.Line
	effect shell.Effect
}

// Split sorts a script's commands by client, and leaves out RETRY. A command
// without a label is a client of its own, unless it comes before the first
// label or only looks at the result:
//
//	PUT a 0      Before
//	T1: GET a    the first client
//	PUT a 1      the second client
//	T1: COMMIT   the first client
//	GET a        After
func (l Lab) Split(schedule Schedule) (Program, error) {
	commands, err := l.withEffects(schedule.Lines)
	if err != nil {
		return Program{}, err
	}
	commands = slices.DeleteFunc(commands, func(c command) bool {
		return c.effect == shell.Retries
	})

	program := Program{Name: schedule.Name}
	for len(commands) > 0 && commands[0].Label == "" {
		program.Before = append(program.Before, commands[0].Line)
		commands = commands[1:]
	}
	for _, last := range slices.Backward(commands) {
		if last.Label != "" || last.effect.Writes() {
			break
		}
		program.After = slices.Insert(program.After, 0, last.Line)
	}
	commands = commands[:len(commands)-len(program.After)]

	for _, client := range groupByClient(commands) {
		program.Clients = append(program.Clients, turnsOf(client))
		label := client[0].Label
		if label != "" && leavesTransactionOpen(client) {
			program.Unfinished = append(program.Unfinished, label)
		}
	}
	return program, nil
}

// withEffects asks the chapter's shell what each line does. All protocols have
// the same commands, so the first one can answer for them.
func (l Lab) withEffects(lines []script.Line) ([]command, error) {
	runner, err := shell.Start(shell.Simulated(l.Part, l.Protocols[0].Open))
	if err != nil {
		return nil, err
	}
	var commands []command
	for _, line := range lines {
		commands = append(commands, command{Line: line, effect: runner.EffectOf(line)})
	}
	return commands, runner.Close()
}

// groupByClient returns each client's commands, in the order of first appearance.
func groupByClient(commands []command) [][]command {
	var clients [][]command
	indexOf := map[string]int{} // by label
	for _, c := range commands {
		i, known := indexOf[c.Label]
		if !known || c.Label == "" {
			i = len(clients)
			indexOf[c.Label] = i
			clients = append(clients, nil)
		}
		clients[i] = append(clients[i], c)
	}
	return clients
}

func turnsOf(client []command) []Turn {
	var turns []Turn
	for _, c := range client {
		if c.effect != shell.Requires || len(turns) == 0 {
			turns = append(turns, nil)
		}
		last := len(turns) - 1
		turns[last] = append(turns[last], c.Line)
	}
	return turns
}

func leavesTransactionOpen(client []command) bool {
	open := false
	for _, c := range client {
		switch {
		case c.effect.BeginsTransaction(), c.effect.Reads(), c.effect.Writes():
			open = true
		case c.effect.EndsTransaction(), c.effect == shell.Restarts:
			open = false
		}
	}
	return open
}
