package anomalies

import "example.com/terrace/shared/lab/measure"

// Measure shows that memory and recovery grow with the writes, not with the data. It does
// not time them, since a million inserts into a slice would take minutes.
var Measure = measure.Plan{Counted: countReplay}
