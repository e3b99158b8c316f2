package web

import (
	"errors"
	"net/http"

	"arbitru/cmd/arbitru/internal/i18n"
)

var (
	errSignedOut    = i18n.Refuse(i18n.SignedOut, "refusal.signed_out")
	errTeachersOnly = i18n.Refuse(i18n.Forbidden, "refusal.teachers_only")
	errStaleForm    = i18n.Refuse(i18n.Forbidden, "refusal.stale_form")
	errTooLarge     = i18n.Refuse(i18n.TooLarge, "refusal.too_large")
	errUnreadable   = i18n.Refuse(i18n.Invalid, "refusal.unreadable")
	errExpired      = i18n.Refuse(i18n.NotFound, "refusal.expired")
	errFailed       = i18n.Refuse(i18n.Failed, "refusal.failed")
)

var statuses = map[i18n.Reason]int{
	i18n.Invalid:   http.StatusBadRequest,
	i18n.SignedOut: http.StatusUnauthorized,
	i18n.Forbidden: http.StatusForbidden,
	i18n.NotFound:  http.StatusNotFound,
	i18n.Conflict:  http.StatusConflict,
	i18n.TooLarge:  http.StatusRequestEntityTooLarge,
	i18n.TooOften:  http.StatusTooManyRequests,
	i18n.Failed:    http.StatusInternalServerError,
}

// isRefusal reports whether an error's words are meant for the visitor.
func isRefusal(err error) bool {
	_, refused := errors.AsType[i18n.Error](err)
	return refused
}

// status is that of the request's fault, for which it also sets the headers.
func (r *request) status() int {
	refusal, refused := errors.AsType[i18n.Error](r.fault)
	if r.unagreed {
		return http.StatusConflict
	}
	if !refused {
		return http.StatusOK
	}
	if refusal.Reason == i18n.TooOften {
		r.w.Header().Set("Retry-After", "10")
	}
	return statuses[refusal.Reason]
}

func (r *request) refusalPage() error {
	if r.isClosedByExam(r.fault) {
		return r.closedPage()
	}
	return r.render("refusal", nil)
}
