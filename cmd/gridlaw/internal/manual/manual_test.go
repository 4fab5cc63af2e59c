package manual

import (
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
)

func TestEveryOperationHasAWholePage(t *testing.T) {
	for _, def := range catalog.All() {
		e := Describe(op.New(def))
		page := e.Page(report.Text{})
		if e.Definition == "" || e.Cost == "" || len(e.Forms) == 0 || len(e.Laws) < 2 || !strings.Contains(page, "result ") {
			t.Errorf("something is missing from:\n%s", page)
		}
		if ends := strings.Count(page, "■"); (ends == 1) != (def.Family == op.Order) {
			t.Errorf("%d ends of a path in:\n%s", ends, page)
		}
	}
}
