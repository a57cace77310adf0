// This program turns a write into bytes, and bytes into a write. In step 1b it
// gives way to the database's shell.
package main

import (
	"encoding/hex"
	"fmt"
	"os"
	"strings"

	"example.com/terrace/part1-wal/engine/record"
)

const usage = `See a write as bytes, or bytes as a write:

  go run . PUT name Alice
  go run . DELETE name
  go run . DECODE 01 01 61 02 68 69
`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	command := ""
	if len(args) > 0 {
		command = strings.ToUpper(args[0])
	}

	switch {
	case command == "PUT" && len(args) == 3:
		printBytes(record.Write{Kind: record.Put, Key: []byte(args[1]), Value: []byte(args[2])})
	case command == "DELETE" && len(args) == 2:
		printBytes(record.Write{Kind: record.Delete, Key: []byte(args[1])})
	case command == "DECODE":
		return printWrite(strings.Join(args[1:], " "))
	default:
		fmt.Print(usage)
	}
	return nil
}

func printBytes(w record.Write) {
	payload := record.Append(nil, w)
	fmt.Printf("% x\n", payload)
}

func printWrite(digits string) error {
	payload, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		return fmt.Errorf("write each byte as two hexadecimal digits, such as 6e: %w", err)
	}
	w, err := record.Decode(payload)
	if err != nil {
		return err
	}

	if w.Kind == record.Delete {
		fmt.Printf("DELETE %q\n", w.Key)
		return nil
	}
	fmt.Printf("PUT %q %q\n", w.Key, w.Value)
	return nil
}
