package tool

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// Quoted returns a path as it has to be typed, in bash, zsh, PowerShell or cmd.exe.
func Quoted(path string) string {
	// Cleaning also drops a last backslash, which would escape the closing quote.
	return quotedOn(runtime.GOOS, filepath.Clean(path))
}

var plainPath = regexp.MustCompile(`^[\w./:-]+$`)

func quotedOn(system, path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "+") {
		path = "./" + path // It would be taken for an option.
	}

	// Some shell acts on each of these even in double quotes. Single quotes stop
	// that, but cmd.exe has none.
	needsSingleQuotes := system != "windows" && strings.ContainsAny(path, "$`\\!\"")
	switch {
	case plainPath.MatchString(path):
		return path
	case needsSingleQuotes:
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	default:
		return `"` + path + `"`
	}
}
