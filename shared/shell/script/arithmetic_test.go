package script

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
)

var valuesRead = map[string]string{"x": "5", "a-b": "-2", "name": "Bob"}

func lookUpValueRead(name string) (string, error) {
	if value, ok := valuesRead[name]; ok {
		return value, nil
	}
	return "", errors.New("unread " + name)
}

func TestASumAddsNumbersAndValuesThatWereRead(t *testing.T) {
	sums := map[string]string{
		"x+20":                    "25",
		"- x - 1":                 "-6",
		`x - "a-b"`:               "7",
		"9223372036854775807 + 1": "9223372036854775808",
	}
	for text, want := range sums {
		got, err := Sum(mustParse(t, text).Words, lookUpValueRead)
		require.NoError(t, err, "the sum %s", text)
		require.Equal(t, want, got.String(), "the sum %s", text)
	}
}

func TestAConditionComparesTwoSums(t *testing.T) {
	conditions := map[string]bool{
		"x+x-10>=0": true,
		"x < 5":     false,
		"x <= 5":    true,
		"x != 5":    false,
		"x = 5":     true,
		"x > -1":    true,
	}
	for text, want := range conditions {
		got, err := Condition(mustParse(t, text).Words, lookUpValueRead)
		require.NoError(t, err, "the condition %s", text)
		require.Equal(t, want, got, "the condition %s", text)
	}
}

func TestABadSumIsRefusedWithItsCause(t *testing.T) {
	causes := map[string]string{
		"x +":  "not a sum",
		"x x":  "not a sum",
		"y":    "unread y",
		"name": "name is Bob",
	}
	for text, cause := range causes {
		_, err := Sum(mustParse(t, text).Words, lookUpValueRead)
		require.ErrorContains(t, err, cause, "the sum %s", text)
	}
}
