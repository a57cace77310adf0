package anomalies

import (
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/lab/isolation"
)

// Lab has the protocols that run, explore and matrix offer.
var Lab = isolation.Lab{
	Part:      4, // Transactions cannot scan until step 5f, so the lab keeps to the scripts of part 4.
	Protocols: labProtocols(),
	Classics:  []demo.Script{dirtyRead.Script, lostUpdate.Script, writeSkew.Script},
}
