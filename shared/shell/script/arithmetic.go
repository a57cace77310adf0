package script

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// A Lookup gives the value that a name stands for.
type Lookup func(name string) (string, error)

// maxDigits keeps a stray long value from becoming a long computation.
const maxDigits = 100

var (
	errNotASum = errors.New(
		"this is not a sum; join whole numbers and keys that were read with + and -, as in balance + 20")
	errNoComparison = errors.New(
		"the condition compares nothing; use one of < <= = != >= >, as in x + y >= 0")
)

// Sum works out whole numbers and names joined by + and -, as in balance + 20.
// A name that is all digits, or holds an operator, has to be quoted.
func Sum(words []Word, lookup Lookup) (*big.Int, error) {
	return sum(tokenize(words), lookup)
}

// Condition works out a comparison of two sums, as in x + y - 10 >= 0.
func Condition(words []Word, lookup Lookup) (bool, error) {
	tokens := tokenize(words)
	at := slices.IndexFunc(tokens, isComparison)
	if at < 0 {
		return false, errNoComparison
	}

	left, err := sum(tokens[:at], lookup)
	if err != nil {
		return false, err
	}
	right, err := sum(tokens[at+1:], lookup)
	if err != nil {
		return false, err
	}

	accepted := comparisons[tokens[at].Text]
	return slices.Contains(accepted, left.Cmp(right)), nil
}

// These are the results of big.Int's Cmp.
const (
	less    = -1
	equal   = 0
	greater = 1
)

// comparisons gives, for each operator, the results that make it true.
var comparisons = map[string][]int{
	"<":  {less},
	"<=": {less, equal},
	"=":  {equal},
	"==": {equal},
	"!=": {less, greater},
	">=": {equal, greater},
	">":  {greater},
}

func isComparison(token Word) bool {
	_, known := comparisons[token.Text]
	return known && !token.Quoted
}

// tokenPattern matches an operator of two characters, an operator of one, or
// the text between two operators.
var tokenPattern = regexp.MustCompile(`[<>!=]=|[-+<>=!]|[^-+<>=!]+`)

// tokenize splits bare words at operators, so that x+1 is the same as x + 1.
func tokenize(words []Word) []Word {
	var tokens []Word
	for _, word := range words {
		if word.Quoted {
			tokens = append(tokens, word)
			continue
		}
		for _, text := range tokenPattern.FindAllString(word.Text, maxWords) {
			tokens = append(tokens, Word{Text: text})
		}
	}
	return tokens
}

func sum(tokens []Word, lookup Lookup) (*big.Int, error) {
	// With a sign in front, a sum is a list of pairs: "+ x", "- 10".
	startsWithMinus := len(tokens) > 0 && tokens[0].Is("-")
	if !startsWithMinus {
		tokens = slices.Concat(Keywords("+"), tokens)
	}

	total := new(big.Int)
	for pair := range slices.Chunk(tokens, 2) {
		sign := pair[0]
		isSign := sign.Is("+") || sign.Is("-")
		if !isSign || len(pair) < 2 {
			return nil, errNotASum
		}

		term, err := operand(pair[1], lookup)
		if err != nil {
			return nil, err
		}
		if sign.Is("-") {
			total.Sub(total, term)
		} else {
			total.Add(total, term)
		}
	}
	return total, nil
}

// operand gives the value of a number, or of a name.
func operand(token Word, lookup Lookup) (*big.Int, error) {
	text := token.Text
	allDigits := strings.Trim(text, "0123456789") == ""
	if token.Quoted || !allDigits {
		value, err := lookup(token.Text)
		if err != nil {
			return nil, err
		}
		text = value
	}

	if len(text) <= maxDigits {
		if number, ok := new(big.Int).SetString(text, 10); ok {
			return number, nil
		}
	}
	return nil, fmt.Errorf("%s is %s; a sum needs whole numbers of up to %d digits",
		token, Brief(text), maxDigits)
}
