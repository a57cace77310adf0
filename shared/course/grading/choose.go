package grading

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Choice is what a teacher has said about what counts. Each string is a list such
// as "3a-3f=2,3.4=5".
type Choice struct {
	On    []string
	Extra []string

	// Class tells what the students have handed in. It is called only if the lists
	// leave something open. If it is nil, they must not.
	Class func() ClassSummary
}

// Choose returns the assignment that a choice stands for. If an item is named more
// than once, it counts once, with the points that it was given last.
func (s Syllabus) Choose(choice Choice) (Assignment, error) {
	c := chooser{syllabus: s, class: choice.Class, chosen: map[string]Item{}}
	if len(choice.On) == 0 {
		if err := c.addWhatWasHandedIn(); err != nil {
			return nil, err
		}
	}
	for _, list := range choice.On {
		if err := c.addList(list, false); err != nil {
			return nil, fmt.Errorf("--on %q: %w", list, err)
		}
	}
	for _, list := range choice.Extra {
		if err := c.addList(list, true); err != nil {
			return nil, fmt.Errorf("--extra %q: %w", list, err)
		}
	}

	var assignment Assignment
	for _, it := range s.items {
		if chosen, counts := c.chosen[it.ID]; counts {
			assignment = append(assignment, chosen)
		}
	}
	return assignment, nil
}

// A chooser collects the items of an assignment.
type chooser struct {
	syllabus Syllabus
	class    func() ClassSummary
	chosen   map[string]Item
}

// addWhatWasHandedIn adds the steps that half of the class has worked on, and the
// bug hunts that anybody has. Extensions count only if there is nothing else.
func (c chooser) addWhatWasHandedIn() error {
	if c.class == nil {
		return errors.New("say what counts, as with --on 3a-3f")
	}
	class := c.class()
	handedIn := c.syllabus.items.where(class.has)
	if len(handedIn) == 0 {
		return class.whyEmpty()
	}

	required := slices.DeleteFunc(slices.Clone(handedIn), Item.isExtension)
	if len(required) == 0 {
		required = handedIn
	}
	for _, it := range required {
		c.chosen[it.ID] = it
	}
	return nil
}

var (
	// A word processor turns the hyphen of a range into a dash.
	rangeSign  = regexp.MustCompile(`\s*[-–]\s*`)
	pointsSign = regexp.MustCompile(`\s*=\s*`)
	listEntry  = regexp.MustCompile(`[^,\s]+`)

	// With a decimal comma, "3a=1,5" would give 3a one point and add all of part 5.
	decimalComma = regexp.MustCompile(`=\d+,\d+(,|\s|$)`)
)

func (c chooser) addList(list string, isExtra bool) error {
	list = rangeSign.ReplaceAllString(strings.ToLower(list), "-")
	list = pointsSign.ReplaceAllString(list, "=")
	if decimalComma.MatchString(list) {
		return errors.New("write points with a full stop, as in 1.5, or a part that follows them as in part5")
	}
	entries := listEntry.FindAllString(list, -1)
	if len(entries) == 0 {
		return errors.New("it names nothing")
	}

	for _, entry := range entries {
		if err := c.addEntry(entry, isExtra); err != nil {
			return err
		}
	}
	return nil
}

// addEntry adds an entry of a list, such as "3a-3f=2".
func (c chooser) addEntry(entry string, isExtra bool) error {
	name, number, hasPoints := strings.Cut(entry, "=")
	items, err := c.itemsCalled(name)
	if err != nil {
		return err
	}

	for _, it := range items {
		if earlier, counts := c.chosen[it.ID]; counts {
			it.Points = earlier.Points
		}
		if hasPoints {
			it.Points, err = parsePoints(number)
			if err != nil {
				return err
			}
		}
		it.IsExtra = isExtra
		c.chosen[it.ID] = it
	}
	return nil
}

// itemsCalled returns the items of a part, one item, or a range of parts or of items.
func (c chooser) itemsCalled(name string) (Assignment, error) {
	chapter, err := c.syllabus.Course.Find(name)
	if err == nil {
		return c.itemsOfParts(chapter.Part, chapter.Part)
	}

	from, to, isRange := strings.Cut(name, "-")
	if !isRange {
		to = from
	}
	first, errFirst := c.syllabus.Course.Find(from)
	last, errLast := c.syllabus.Course.Find(to)
	if errFirst == nil && errLast == nil && first.Part <= last.Part {
		return c.itemsOfParts(first.Part, last.Part)
	}
	return c.itemsFromTo(strings.TrimPrefix(from, "ex"), strings.TrimPrefix(to, "ex"))
}

// itemsFromTo returns a range. It has an extension only if that is one of its ends.
func (c chooser) itemsFromTo(from, to string) (Assignment, error) {
	all := c.syllabus.items
	for _, id := range []string{from, to} {
		if id == "" || all.index(id) < 0 {
			return nil, fmt.Errorf("there is no step or exercise %q; the command list shows them, and a range is such as 3a-3f", id)
		}
	}

	first := all.index(from)
	last := all.index(to)
	if (all[first].Step == nil) != (all[last].Step == nil) {
		return nil, fmt.Errorf("a range has either steps or exercises, and %s-%s has both", from, to)
	}
	if first > last {
		return nil, fmt.Errorf("%s comes before %s; write %s-%s", to, from, to, from)
	}
	return all[first : last+1].where(func(it Item) bool {
		return !it.isExtension() || it.ID == from || it.ID == to
	}), nil
}

// itemsOfParts returns the steps of some parts, their bug hunts, or both: whatever
// kind of workspace the class has handed in.
func (c chooser) itemsOfParts(first, last int) (Assignment, error) {
	items := c.syllabus.items.where(func(it Item) bool {
		return first <= it.part() && it.part() <= last && !it.isExtension()
	})
	steps := items.where(func(it Item) bool {
		return it.Step != nil
	})
	hunts := items[len(steps):]
	if c.class == nil {
		const advice = "a part has both steps and bug hunts; write %s-%s, or %s-%s, or both"
		return nil, fmt.Errorf(advice, steps[0].ID, steps[len(steps)-1].ID, hunts[0].ID, hunts[len(hunts)-1].ID)
	}

	class := c.class()
	switch {
	case class.workspaces == 0:
		return nil, class.whyEmpty()
	case !class.isCommon(class.withTrack):
		return hunts, nil
	case !class.isCommon(class.withExercises):
		return steps, nil
	default:
		return items, nil
	}
}
