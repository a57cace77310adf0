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

var (
	token       = regexp.MustCompile(`[<>!=]=|[-+<>=!]|[^-+<>=!]+`)
	comparisons = map[string][]int{"<": {-1}, "<=": {-1, 0}, "=": {0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}
)

// maxDigits keeps a stray long value from becoming a long computation.
const maxDigits = 100

// Sum works out whole numbers and names joined by + and -, as in balance + 20.
// A name that is all digits, or holds an operator, has to be quoted.
func Sum(words []Word, lookup Lookup) (*big.Int, error) { return sum(tokens(words), lookup) }

// Condition works out a comparison of two sums, as in x + y - 10 >= 0.
func Condition(words []Word, lookup Lookup) (bool, error) {
	all := tokens(words)
	i := slices.IndexFunc(all, func(w Word) bool { return !w.Quoted && comparisons[w.Text] != nil })
	if i < 0 {
		return false, errors.New("the condition compares nothing; use one of < <= = != >= >, as in x + y >= 0")
	}
	left, err := sum(all[:i], lookup)
	if err != nil {
		return false, err
	}
	right, err := sum(all[i+1:], lookup)
	if err != nil {
		return false, err
	}
	return slices.Contains(comparisons[all[i].Text], left.Cmp(right)), nil
}

// tokens splits bare words at operators, so that spaces do not matter.
func tokens(words []Word) (all []Word) {
	for _, w := range words {
		if w.Quoted {
			all = append(all, w)
			continue
		}
		for _, text := range token.FindAllString(w.Text, maxWords) {
			all = append(all, Word{Text: text})
		}
	}
	return all
}

func sum(tokens []Word, lookup Lookup) (*big.Int, error) {
	if len(tokens) == 0 || !tokens[0].Is("-") {
		tokens = append([]Word{{Text: "+"}}, tokens...)
	}
	total := new(big.Int)
	for pair := range slices.Chunk(tokens, 2) {
		if len(pair) < 2 || !pair[0].Is("+") && !pair[0].Is("-") {
			return nil, errors.New("this is not a sum; join whole numbers and keys that were read with + and -, as in balance + 20")
		}
		n, err := operand(pair[1], lookup)
		if err != nil {
			return nil, err
		}
		if pair[0].Is("-") {
			n.Neg(n)
		}
		total.Add(total, n)
	}
	return total, nil
}

func operand(w Word, lookup Lookup) (_ *big.Int, err error) {
	text := w.Text
	if w.Quoted || strings.Trim(text, "0123456789") != "" {
		text, err = lookup(w.Text)
		if err != nil {
			return nil, err
		}
	}
	if len(text) <= maxDigits {
		if n, ok := new(big.Int).SetString(text, 10); ok {
			return n, nil
		}
	}
	return nil, fmt.Errorf("%s is %s; a sum needs whole numbers of up to %d digits", w, Brief(text), maxDigits)
}
