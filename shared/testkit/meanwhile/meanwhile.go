// Package meanwhile forwards to waittest.
package meanwhile

import "example.com/terrace/shared/testkit/waittest"

// Do is waittest.Meanwhile.
var Do = waittest.Meanwhile
