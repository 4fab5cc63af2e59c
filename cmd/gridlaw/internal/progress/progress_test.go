package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestBar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		b := New(&screen, 45)
		b.Add(4)
		b.Done()
		b.Show("\x1b[2Ja long name")
		time.Sleep(interval * 3 / 2)
		b.Close()
		b.Done()
		time.Sleep(time.Minute)
		if want := erase + `██████░░░░░░░░░░░░░░░░░░ 1/4  0s  \x1b[2Ja l` + erase; screen.String() != want {
			t.Errorf("drew %q, want %q", screen.String(), want)
		}
	})
}
