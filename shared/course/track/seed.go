package track

import (
	"maps"
	"path/filepath"
	"slices"

	"example.com/terrace/shared/course/carry"
	"example.com/terrace/shared/course/chapters"
	"example.com/terrace/shared/course/workspace"
)

// Seed returns all that a new workspace needs in order to start at a step.
func (t Track) Seed(start *Step) (workspace.Seed, error) {
	pack, err := t.Pack()
	if err != nil {
		return workspace.Seed{}, err
	}
	files, err := workspaceScaffold(t.root(), pack)
	if err != nil {
		return workspace.Seed{}, err
	}
	version, err := t.version()
	if err != nil {
		return workspace.Seed{}, err
	}
	return workspace.Seed{Version: version, Pack: pack, Step: start.ID, Module: files.Files(), Code: start.Before.Files}, nil
}

// root returns the top of the checkout that the track is from.
func (t Track) root() string {
	return filepath.Dir(t[0].Chapter.Dir)
}

func (t Track) version() (string, error) {
	course, err := chapters.Load(t.root())
	if err != nil {
		return "", err
	}
	return course.Version()
}

// Pack returns the track without our answers.
func (t Track) Pack() (workspace.Pack, error) {
	var pack workspace.Pack
	given := chapters.Files{}
	for _, s := range t {
		skeleton, err := s.After.Skeleton()
		if err != nil {
			return nil, err
		}
		brief, err := s.briefFiles()
		if err != nil {
			return nil, err
		}
		changes := given.ChangesTo(skeleton)
		maps.Copy(changes, brief)
		given = skeleton

		pack = append(pack, workspace.Step{
			ID:           s.ID,
			Title:        s.Brief.Title,
			Hints:        s.Brief.Hints,
			Changes:      changes,
			Write:        s.Write,
			Revisit:      s.Revisit,
			Retired:      t.retiredBy(s),
			Tests:        s.Tests,
			EarlierTests: s.earlierTests,
		})
	}
	return pack, nil
}

// retiredBy returns the fingerprints of our bodies for those of the learner's
// functions that a step removes. A workspace may have any version of them.
func (t Track) retiredBy(s *Step) []string {
	var fingerprints []string
	for key := range s.Before.Learners {
		if _, goesOn := s.After.Learners[key]; goesOn {
			continue
		}
		for _, earlier := range t[:slices.Index(t, s)] {
			if _, isLearners := earlier.After.Learners[key]; isLearners {
				body := earlier.After.Source.Index()[key].Body
				fingerprints = append(fingerprints, carry.Fingerprint(body))
			}
		}
	}
	slices.Sort(fingerprints)
	return slices.Compact(fingerprints)
}
