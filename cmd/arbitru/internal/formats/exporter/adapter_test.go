package exporter

import (
	"strings"
	"testing"

	"arbitru/problems/protocol"
)

func TestTheAdapterReadsTheReplyOfEveryProtocol(t *testing.T) {
	for _, name := range protocol.Names() {
		if !strings.Contains(adapterSource, "defined ADAPT_FROM_"+macro(name)) {
			t.Errorf("adapt_ruling in programs/adapter.h does not know the protocol %s", name)
		}
	}
}
