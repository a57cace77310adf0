package submission

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// member is one item of a zip file. A zip file is a flat list of these, and its
// folders need have no items of their own.
type member struct {
	rest     string // its path from the folder that is being listed
	isFolder bool
	file     *zip.File
}

// leadsOutside matches a name that is absolute, has a drive, or has ".." as a part.
var leadsOutside = regexp.MustCompile(`^/|^[A-Za-z]:|(^|/)\.\.(/|$)`)

// membersOf cleans the names in a zip file. We unpack nothing, so a name that
// leads outside could do no harm here. It is refused so that the teacher knows
// of it before they unpack the file to have a look.
func membersOf(files []*zip.File) ([]member, error) {
	var members []member
	for _, file := range files {
		// PowerShell 5 writes backslashes, although the format forbids them.
		name := strings.ReplaceAll(decodeName(file.Name), `\`, "/")
		if name == "/" {
			continue // Some programs write this item for the top folder.
		}
		if leadsOutside.MatchString(name) {
			return nil, fmt.Errorf("it has the name %s, which leads outside it; do not unpack it", quote(name))
		}

		cleaned := path.Clean(name)
		if cleaned == "." {
			continue
		}
		isFolder := strings.HasSuffix(name, "/") || file.Mode().IsDir()
		members = append(members, member{rest: cleaned, isFolder: isFolder, file: file})
	}
	return members, nil
}

// listMembers groups the members under a folder by the first part of their paths.
func listMembers(folder entry, in *archive, members []member) listing {
	byName := map[string]entry{}
	for _, m := range members {
		name, rest, isDeeper := strings.Cut(m.rest, "/")
		e, seen := byName[name]
		if !seen {
			e = folder.child(name, m.file.Mode().Type())
			e.archive = in
		}
		if isDeeper || m.isFolder {
			e.mode = fs.ModeDir
		}
		m.rest = rest
		e.members = append(e.members, m)
		byName[name] = e
	}

	// An item for the folder itself leaves an empty name.
	delete(byName, "")
	var entries listing
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		entries = append(entries, byName[name])
	}
	return entries
}

// codePage437 holds the characters for the bytes 128 to 255.
var codePage437 = []rune("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»" +
	"░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀" +
	"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0")

// decodeName returns a name in UTF-8. The format's other encoding is code page
// 437, which Windows's Explorer writes.
func decodeName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	var decoded strings.Builder
	for _, b := range []byte(name) {
		if b < utf8.RuneSelf {
			decoded.WriteByte(b)
		} else {
			decoded.WriteRune(codePage437[b-utf8.RuneSelf])
		}
	}
	return decoded.String()
}
