package web

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
)

func TestTheBankExportsAndPrints(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss := s.user("boss", true)
	s.want(200, boss.get("/teacher/bank/problems/gondola"), "/export/cms",
		"Scores may differ", "only the standard streams")
	s.want(200, boss.get("/teacher/bank/problems/gondola?lang=ro"), "doar intrarea și ieșirea standard")
	s.want(404, boss.get(bankedDouble+"/export/polygon"))
	s.want(200, boss.get("/teacher/bank/problems/gondola/print?lang=ro"), "@page", "Memorie", "!<script", "!<header")

	body := boss.get(bankedDouble + "/export/kattis").body
	packed := must(zip.NewReader(strings.NewReader(body), int64(len(body))))
	if config := must(fs.ReadFile(packed, "double/problem.yaml")); !strings.Contains(string(config), "time_limit") {
		t.Errorf("problem.yaml is %s", config)
	}
}
