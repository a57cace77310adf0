package isolation

import (
	"strings"

	"example.com/terrace/shared/lab/demo"
)

// Cell is what came of one anomaly under one protocol.
type Cell struct {
	Outcome
	Happened bool
}

// String says that the anomaly happened, or else what prevented it.
func (c Cell) String() string {
	switch {
	case c.Happened:
		return "HAPPENS"
	case c.Timeline.Aborts() > 0:
		return "aborted"
	case c.Waited():
		return "waited"
	case c.ReadPast:
		return "snapshot"
	default:
		return "buffered"
	}
}

// Cell runs one anomaly's script under one protocol.
func (l Lab) Cell(a demo.Anomaly, p Protocol) (Cell, error) {
	s, err := Read(a.Name, strings.NewReader(a.Script))
	if err != nil {
		return Cell{}, err
	}
	o, err := l.Run(p, s)
	return Cell{o, err == nil && !a.Holds(o.Timeline)}, err
}

// Level is a row of the table of isolation levels.
type Level struct {
	Name string
	Protocol
}

// Levels returns the SQL levels, each with the protocols that give it here.
func (l Lab) Levels() (levels []Level) {
	names := map[string]string{"read-uncommitted": "Read uncommitted", "read-committed": "Read committed", "snapshot-isolation": "Repeatable read"}
	for _, p := range l.Protocols {
		if p.Engine {
			levels = append(levels, Level{"Serializable", p})
		} else if name, ok := names[p.Name]; ok {
			levels = append(levels, Level{name, p})
		}
	}
	return levels
}
