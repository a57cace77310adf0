package commands

import (
	"example.com/terrace/shared/draw"
	"example.com/terrace/shared/shell"
	"example.com/terrace/shared/view"
)

func (s *Session) stats(*shell.Call) shell.Result {
	stats := s.DB.Stats()
	items := sizeItems(stats)
	items = append(items,
		view.Item{Term: "flushes", Text: draw.Number(stats.Flushes)},
		view.Item{Term: "read amplification", Text: describeReads(stats)},
		view.Item{Term: "write amplification", Text: describeWrites(stats)},
	)
	return shell.Show(view.List{Items: items})
}
