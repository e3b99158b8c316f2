package web

import (
	"crypto/rand"
	"net/url"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/people"
)

// setupCodeLength is short enough to copy from another screen. Its 60 bits are out of reach at a stranger's rate.
const setupCodeLength = 12

var errWrongCode = i18n.Refuse(i18n.Forbidden, "refusal.wrong_code")

func newSetupCode() string { return rand.Text()[:setupCodeLength] }

// SetupPath is the page that makes the first teacher's account, for whoever has the code.
func SetupPath(code string) string { return "/setup?token=" + url.QueryEscape(code) }

// asMeant drops what only divides a code into groups. A code has no 0, 1 or 8, so those are letters that were misread.
var asMeant = strings.NewReplacer(" ", "", "-", "", "0", "O", "1", "I", "8", "B")

func hasCode(r *request, code string) bool {
	return equal(asMeant.Replace(strings.ToUpper(r.Form.Get("token"))), code)
}

// awaitsTeacher reports whether there is a code that can still be used.
func (s *Server) awaitsTeacher(r *request) bool {
	return s.SetupCode != "" && !people.HasTeacher(r.view.Roster())
}

func (s *Server) isSetupLink(r *request) bool { return s.awaitsTeacher(r) && hasCode(r, s.SetupCode) }

// refuseCode asks for the code again while there is one, as there is after a restart.
func (s *Server) refuseCode(r *request) error {
	if s.awaitsTeacher(r) {
		return r.again(errWrongCode, s.signInPage)
	}
	return errUsedLink
}
