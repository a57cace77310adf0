package lru

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheLeastRecentlyUsedGoesFirst(t *testing.T) {
	var dropped []string
	c := New[int](10, func(v string) { dropped = append(dropped, v) })
	c.Add(1, "one", 4)
	c.Add(2, "two", 4)
	value, ok := c.Get(1)
	require.True(t, ok)
	require.Equal(t, "one", value)

	c.Add(3, "three", 4)
	require.Equal(t, []string{"two"}, dropped)
	_, ok = c.Get(2)
	require.False(t, ok)

	c.Add(4, "wide", 10)
	require.Equal(t, []string{"two", "one", "three"}, dropped)
}

func TestEveryValueIsDroppedExactlyOnce(t *testing.T) {
	var dropped []string
	c := New[int](2, func(v string) { dropped = append(dropped, v) })
	c.Add(1, "replaced", 1)
	c.Add(1, "removed", 1)
	c.Add(2, "cleared", 1)
	c.Remove(1)
	c.Remove(1)
	c.Clear()
	require.Equal(t, []string{"replaced", "removed", "cleared"}, dropped)
}
