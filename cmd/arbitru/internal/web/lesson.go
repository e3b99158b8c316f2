package web

func (s *Server) lessonRoutes() []route { return nil }
