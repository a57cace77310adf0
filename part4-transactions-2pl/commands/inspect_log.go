package commands

import (
	"fmt"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/shell/script"
)

func (s *Session) inspectLog(*shell.Call) shell.Result {
	const recordsShown, bytesShown = 10, 18
	var last []engine.LogRecord
	total := 0
	name, err := s.DB.InspectLog(func(r engine.LogRecord) {
		last = append(last[max(0, len(last)-recordsShown+1):], r)
		total++
	})
	if err != nil {
		return shell.Done(err)
	}

	lines := []string{name + ": " + shell.Count(total, "record")}
	if total > len(last) {
		lines[0] += fmt.Sprintf(", of which the last %d", len(last))
	}
	if total > 0 {
		lines = append(lines, "offset           checksum length   synced           payload checksum")
	}
	for _, r := range last {
		h := r.Header
		payload := fmt.Sprintf("% x", r.Payload[:min(len(r.Payload), bytesShown)])
		if len(r.Payload) > bytesShown {
			payload += " …"
		}
		lines = append(lines,
			fmt.Sprintf("%6d  header   %x %x %x %x", r.Offset, h[:4], h[4:8], h[8:16], h[16:]),
			"        payload  "+payload,
			"        means    "+describeRecord(r))
	}
	return shell.Draw(lines)
}

func describeRecord(r engine.LogRecord) string {
	const writesShown = 4
	if record.Kind(r.Payload[0]) != record.Transaction {
		return describe(r.Writes[0])
	}
	text := "TRANSACTION of " + shell.Count(len(r.Writes), "write")
	for _, w := range r.Writes[:min(len(r.Writes), writesShown)] {
		text += ", " + describe(w)
	}
	if len(r.Writes) > writesShown {
		text += ", …"
	}
	return text
}

func describe(w record.Write) string {
	if w.Kind == record.Delete {
		return "DELETE " + script.Brief(w.Key)
	}
	return "PUT " + script.Brief(w.Key) + " " + script.Brief(w.Value)
}
