// Package mutextest forwards to waittest.
package mutextest

import "example.com/terrace/shared/testkit/waittest"

// Start is waittest.StartUntilItWaits.
var Start = waittest.StartUntilItWaits
