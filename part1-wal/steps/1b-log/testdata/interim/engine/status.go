package engine

// checkWritable returns the reason why the DB takes no writes, or nil if it does.
func (s *status) checkWritable() error {
	if err := s.checkOpen(); err != nil {
		return err
	}
	if s.readOnly {
		return ErrReadOnly
	}
	return nil
}
