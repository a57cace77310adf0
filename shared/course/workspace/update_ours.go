package workspace

import (
	"slices"
	"strings"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/gosource"
)

// ourBodies is the code that a workspace got from us for the steps before its first.
// The learner was never asked to write it, so an update keeps it up to date for them.
type ourBodies struct {
	given []string        // the sorted fingerprints of the functions as the workspace got them
	now   gosource.Module // the same steps' code in the new version
}

func (w *Workspace) ourBodies(code chapters.Files) (ourBodies, error) {
	files, err := chapters.ReadNamed(w.Dir, oursName)
	if err != nil {
		return ourBodies{}, err
	}
	now, err := gosource.ParseModule(learnersIn(code))
	return ourBodies{given: strings.Fields(string(files[oursName])), now: now}, err
}

func fingerprintOf(key gosource.Key, d gosource.Decl) string {
	const digits = 16
	return carry.Fingerprint(key.Scope + " " + key.Name + d.Body)[:digits]
}

func fingerprintsOf(module gosource.Module) []string {
	var fingerprints []string
	for key, d := range module.Index() {
		if d.IsFunc() {
			fingerprints = append(fingerprints, fingerprintOf(key, d.Decl))
		}
	}
	slices.Sort(fingerprints)
	return fingerprints
}

func encodeFingerprints(module gosource.Module) []byte {
	return []byte(strings.Join(fingerprintsOf(module), "\n") + "\n")
}

// refresh puts our new body into each function that still has our old one, and into
// each stub that the new version adds to those steps.
func (o ourBodies) refresh(result *carry.Result) error {
	if slices.Equal(o.given, fingerprintsOf(o.now)) {
		return nil
	}
	_, err := putOurs(result.Files, o.now, func(key gosource.Key, mine, our gosource.Decl) bool {
		isUntouched := mine.IsStub() || slices.Contains(o.given, fingerprintOf(key, mine))
		isNew := !slices.Contains(o.given, fingerprintOf(key, our))

		// If a later step has changed the signature, the function is the learner's to revisit.
		return our.IsFunc() && isUntouched && isNew && mine.Signature() == our.Signature()
	})
	return err
}
