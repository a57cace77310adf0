package anomalies

import (
	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
)

// Lab has the protocols that run, explore and matrix offer.
var Lab = isolation.Lab{
	Part:      commands.Part,
	Protocols: labProtocols(),
	Classics:  []demo.Script{load("dirty-read"), load("lost-update"), load("write-skew")},
}
