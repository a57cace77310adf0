package chapters

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strings"
)

// Version returns a short digest of all that can change a mark: the chapters' code,
// tests, plans and exercises, and the equipment that they import. A lesson that
// is reworded leaves it as it is.
func (course Course) Version() (string, error) {
	var names []string
	for _, c := range course {
		for _, name := range []string{"main.go", "engine", "commands", "anomalies", "steps", "exercises"} {
			names = append(names, c.Name+"/"+name)
		}
	}
	files, err := ReadFiles(course.Root(), names...)
	if err != nil {
		return "", err
	}
	maps.DeleteFunc(files, cannotChangeMarks)

	equipment, err := Equipment(course.Root(), files)
	if err != nil {
		return "", err
	}
	maps.DeleteFunc(equipment, cannotChangeMarks)
	maps.Copy(files, equipment)

	hash := sha256.New()
	for _, name := range files.Names() {
		text := PlainLines(files[name])
		fmt.Fprintf(hash, "%q %d %s", name, len(text), text)
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil)), nil
}

func cannotChangeMarks(name string, _ []byte) bool {
	// Go neither compiles nor embeds a name that begins with an underscore.
	if strings.Contains(name, "/_") || strings.HasPrefix(name, "shared/web/") {
		return true
	}
	extension := path.Ext(name)
	return extension != ".go" && extension != ".txt" && !strings.HasSuffix(name, "/exercises/README.md")
}

var versionPattern = regexp.MustCompile(`\b[0-9a-f]{12}\b`)

// VersionIn returns the version in the text of a VERSION file, or "" if it has none.
func VersionIn(text []byte) string {
	return versionPattern.FindString(string(text))
}
