package lock

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// A search of the list would make a transaction with n keys take n*n steps. We cannot count
// those steps, so we spoil the list, and see whether anybody notices.
func TestTakingALockDoesNotSearchTheOwnersList(t *testing.T) {
	m := NewTransactionManager(0, nil)
	owner := m.NewOwner(NoWait)
	require.NoError(t, m.Acquire(t.Context(), owner, Claim{Key: "a"}, Claim{Key: "b"}))

	owner.lockAcquiredKeys[0] = "spoilt"
	require.NoError(t, m.Acquire(t.Context(), owner, Claim{Key: "a"}))
	require.Len(t, owner.lockAcquiredKeys, 2, "whether an owner holds a key must be found out without searching its list")
}
