// Course is the tool that a workspace carries. Run "go tool course" there.
package main

import (
	"os"

	"example.com/terrace/shared/course/workspace/tool"
)

func main() {
	status := tool.Main(os.Args[1:], os.Stdout, os.Stderr)
	os.Exit(status)
}
