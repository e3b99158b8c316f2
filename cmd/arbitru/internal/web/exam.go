package web

func (s *Server) examRoutes() []route { return nil }
