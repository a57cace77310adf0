package anomalies

import "example.com/terrace/shared/lab/demo"

// All lists the anomalies in the order of the lesson.
var All = []demo.Anomaly{updateInPlace}
