package web

func (s *Server) rankingRoutes() []route { return nil }
