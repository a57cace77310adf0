package tool

import (
	"fmt"
	"io"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/workspace"
)

// explainUpdate returns where to run update, as a workspace knows only its own version.
func explainUpdate(dir string) error {
	top, err := workspace.Find(dir)
	if err != nil {
		return err
	}
	const advice = "a workspace has only its own version of the course; run this in a checkout of the version that you want:\n" +
		"  go run ./shared/course update %s"
	return fmt.Errorf(advice, Quoted(top))
}

// PrintNews tells what an update asks of the learner.
func PrintNews(out io.Writer, news carry.News) {
	printFuncs(out, "New tests", news.NewTests)
	printFuncs(out, "Changed tests, and helpers of tests", news.ChangedTests)
	printFuncs(out, "New to write, for this step", news.ToWriteNow)
	printFuncs(out, "New to write, for steps that you have passed", news.ToWriteEarlier)
	printFuncs(out, "With a new signature", news.Retyped)
}
