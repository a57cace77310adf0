package submission

import (
	"maps"
	"path"
	"regexp"
	"slices"
)

// checkLinks fails if a link stands for a folder of code, since the workspace
// would get a zero without it. Any other link gets a note. We do not look at
// where a link leads, so we go by its name.
func (c collector) checkLinks() error {
	for _, name := range slices.Sorted(maps.Keys(c.links)) {
		link := c.links[name]
		mayBePackage := isInCourseCode(name) && path.Ext(name) == ""
		if mayBePackage || idInName(link) != "" || c.isImported(name) {
			return cannotRead(link, errLink)
		}
		c.findings.noteLink(link)
	}
	return nil
}

// isImported reports whether the code imports a package at or under the folder dir.
func (c collector) isImported(dir string) bool {
	importPath, err := regexp.Compile(`"example\.com/[^"\s]+/` + regexp.QuoteMeta(dir) + `["/]`)
	if err != nil {
		return false // The name is not UTF-8, so it is no package's.
	}
	for _, text := range c.files {
		if importPath.Match(text) {
			return true
		}
	}
	return false
}
