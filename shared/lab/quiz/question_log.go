package quiz

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"example.com/terrace/shared/view"
)

// logRecords asks for the bytes of a log. Every sheet has the same number of them to work
// out: a delete, and three puts whose values have one, two and four digits, in any order.
func (a author) logRecords() (Question, error) {
	keys := a.someKeys(4)
	writes := shuffled(a.random, []write{
		{key: keys[0]},
		{key: keys[1], value: a.digits(1)},
		{key: keys[2], value: a.digits(2)},
		{key: keys[3], value: a.digits(4)},
	})
	script := commandsOf(writes)

	const inspect = "INSPECT LOG"
	timeline, err := a.run(slices.Concat(script, []string{inspect}))
	if err != nil {
		return Question{}, err
	}
	records := pictureIn[view.Log](timeline.Result(inspect)).Records
	if len(records) != len(writes) {
		return Question{}, errUnequal
	}

	q := Question{
		Title: "The log's bytes",
		Prompt: "Each command adds a record to the log, from offset 0, and syncs it. A record is a header of 20 bytes, " +
			"and a payload: `01` for a put or `02` for a delete, then the key and any value, each after a byte " +
			"with its length. Keys and values are text: `a` is `61`, and `0` is `30`. " +
			"Give payloads in hexadecimal, and the rest in decimal.",
		Given:      script,
		PointsEach: 1,
		Working:    a.transcript(timeline, inspect),
	}
	for i, record := range records {
		q.ask(fmt.Sprintf("Payload of record %d", i+1), fmt.Sprintf("% x", record.Payload))
	}
	q.ask("Offset of record 2", fmt.Sprint(records[1].Offset))
	q.ask("Offset of record 3", fmt.Sprint(records[2].Offset))
	q.ask("Synced length in header 4", fmt.Sprint(syncedLength(records[3].Header)))
	return q, nil
}

// syncedLength reads the field that follows a header's checksum and the payload's length.
func syncedLength(header []byte) uint64 {
	return binary.LittleEndian.Uint64(header[8:])
}

// digits draws a value of n digits, none of which is zero.
func (a author) digits(n int) string {
	value := ""
	for range n {
		value += strconv.Itoa(1 + a.random.IntN(9))
	}
	return value
}
