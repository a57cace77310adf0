package isolation

import (
	"slices"
	"strconv"
	"strings"

	"example.com/terrace/shared/shell"
)

// A watcher stands between the script and a machine. It adds a mark to each
// value on its way in and takes it off on its way out, so two writes of the
// same value can be told apart.
type watcher struct {
	*history
	get func(*shell.Call) shell.Result // the machine's own GET
}

type handler = func(*shell.Call) shell.Result

// watch returns an opener like p's, whose machine keeps this history.
func (h *history) watch(p Protocol) shell.Opener {
	return func(env shell.Env) (*shell.Machine, error) {
		m, err := p.Open(env)
		if err != nil {
			return nil, err
		}
		clear(h.open) // if this is after a crash, nobody is left to commit
		own := func(syntax string) handler {
			return m.Commands[slices.IndexFunc(m.Commands, func(c shell.Command) bool { return c.Syntax == syntax })].Run
		}
		w := watcher{h, own("GET key")}
		begin := own("BEGIN")
		for i, c := range m.Commands {
			verb, _, _ := strings.Cut(c.Syntax, " ")
			if verb == "BEGIN" && !p.Engine {
				c.Run = begin // an exhibit has only one kind of transaction
			}
			m.Commands[i].Run = w.wrap(verb, c.Run)
		}
		closeMachine := m.Close
		m.Close = func() error {
			h.final = map[string]*write{}
			for key := range h.byKey {
				h.final[key] = w.stored(key)
			}
			return closeMachine()
		}
		return m, nil
	}
}

func (w watcher) wrap(verb string, run handler) handler {
	var watched func(*txn, *shell.Call, handler) shell.Result
	switch verb {
	case "FILL", "EXPLAIN", "INSPECT":
		return func(*shell.Call) shell.Result {
			return shell.Refuse("the lab cannot follow " + verb + "; use it in the shell")
		}
	case "PUT", "DELETE":
		watched = w.write
	case "GET", "SCAN":
		watched = func(t *txn, call *shell.Call, run handler) shell.Result { return w.read(t, call, run, verb == "SCAN") }
	case "BEGIN", "SNAPSHOT", "COMMIT", "RELEASE", "ROLLBACK":
		watched = func(_ *txn, call *shell.Call, run handler) shell.Result { return w.tick(run(call)) }
	default:
		return run
	}
	return func(call *shell.Call) shell.Result {
		t := w.txnOf(call.Label, strings.TrimSpace(verb+" "+quoteFirst(call.Args)))
		result := watched(t, call, run)
		commits := t.plain || verb == "COMMIT" || verb == "RELEASE"
		if commits && !result.Aborted() && result.Kind != shell.Error {
			w.commit(t)
		}
		if commits || verb == "ROLLBACK" || result.Aborted() {
			delete(w.open, call.Label)
		}
		return result
	}
}

func quoteFirst(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return quote(args[0])
}

func (w watcher) tick(result shell.Result) shell.Result {
	w.clock++
	return result
}

func (w watcher) write(t *txn, call *shell.Call, run handler) shell.Result {
	key := call.Args[0]
	written, mark := w.newWrite(t, key, len(call.Args) == 1)
	if !written.isDelete {
		call.Args[1] += "\x00" + strconv.Itoa(mark)
	}
	result := w.tick(run(call))
	if result.Kind != shell.OK {
		return result
	}
	previous := w.current(key, forever, func(*write) bool { return true })
	w.issue(written)
	// If the database shows it already, it was written in place.
	if now := w.stored(key); now == written || written.isDelete && now == nil && previous != nil && !previous.isDelete {
		written.installed = w.clock
	}
	return result
}

func (w watcher) commit(t *txn) {
	t.committed = w.clock
	for _, written := range t.writes {
		switch {
		case written.installed != 0 || !written.isFinal():
		case written.isDelete && w.stored(written.key) != nil:
			written.installed = written.issued // in place, when there was nothing to delete
		default:
			written.installed = w.clock
		}
	}
}

func (w watcher) read(t *txn, call *shell.Call, run handler, isScan bool) shell.Result {
	result := w.tick(run(call))
	lower := string(call.Arg(0))
	upper := call.Arg(1)
	r := read{at: w.clock, isScan: isScan, found: map[string]*write{}, covers: func(key string) bool {
		return key == lower || isScan && lower < key
	}}
	if isScan && upper != nil {
		r.covers = func(key string) bool { return lower <= key && key < string(upper) }
	}
	switch result.Kind {
	case shell.Value:
		result.Value, r.found[lower] = w.unmark(result.Value)
	case shell.Rows:
		for i, row := range result.Rows {
			result.Rows[i].Value, r.found[row.Key] = w.unmark(row.Value)
		}
	case shell.NotFound:
	default:
		return result
	}
	t.reads = append(t.reads, r)
	for key := range w.byKey {
		if r.covers(key) && t.lastWrite(key, r.at) == nil && r.found[key] != w.stored(key) {
			w.readPast = true
		}
	}
	return result
}

func (w watcher) unmark(marked string) (string, *write) {
	i := strings.LastIndexByte(marked, 0)
	mark, err := strconv.Atoi(marked[i+1:])
	if i < 0 || err != nil || mark >= len(w.writes) {
		return marked, nil // only CORRUPT can bring this about
	}
	return marked[:i], w.writes[mark]
}

// stored is the write that a plain read of key finds now, or nil.
func (w watcher) stored(key string) (found *write) {
	if result := w.get(&shell.Call{Args: []string{key}}); result.Kind == shell.Value {
		_, found = w.unmark(result.Value)
	}
	return found
}
