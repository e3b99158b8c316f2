package web

func (s *Server) draftRoutes() []route { return nil }
