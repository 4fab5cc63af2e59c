package protocol

import (
	"bufio"
	"bytes"
	"os"
	"testing"
)

func TestManualShowsWhatWorks(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	_, sample, _ := bytes.Cut(manual, []byte("```json\n"))
	hello, err := readHello(bufio.NewReader(bytes.NewReader(sample)))
	if err != nil || len(hello.Operations) == 0 {
		t.Fatalf("the manual's hello offers nothing (error: %v)", err)
	}
	for _, offer := range hello.Operations {
		offer.Terms = offer.or(hello.Terms)
		if c, err := candidate(fake("", ""), offer); err != nil || c.Domain.Rows.Max != 4096 {
			t.Errorf("%s does not get the shared limits (error: %v)", offer.Op, err)
		}
	}
}
