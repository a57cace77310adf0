package cli

import "errors"

// quiz is left out of a browser's engine, since every reader would have to download it.
func (Chapter) quiz([]string, Streams) error {
	return errors.New("a browser's engine has no worksheets; run this command in a terminal")
}
