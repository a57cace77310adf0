package anomalies

import "example.com/terrace/shared/lab/demo"

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{partialTransfer, dirtyRead, plainWrite}

// exhibits are the flawed protocols that the lab offers, weakest first.
var exhibits = []protocol{noIsolation}
