package apply

import (
	"bytes"
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/gridfile"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
)

func ask(o op.Op, text string, args ...string) (Answer, error) {
	file, err := gridfile.Read(strings.NewReader(text), gridfile.Options{Digits: TakesDigits(o)})
	if err != nil {
		return Answer{}, err
	}
	return Ask(o, file, args)
}

func TestWorkedExamples(t *testing.T) {
	data, err := os.ReadFile("../../../../testdata/vectors/worked.json")
	if err != nil {
		t.Fatal(err)
	}
	var worked struct {
		Vectors []struct {
			Op          string
			Conventions []string
			Rows, Cols  int
			Args        []json.Number
			Input, Want json.RawMessage
		}
	}
	if err := json.Unmarshal(data, &worked); err != nil || len(worked.Vectors) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, v := range worked.Vectors {
		o, err := catalog.Lookup(v.Op)
		if err != nil {
			t.Fatal(err)
		}
		text := string(v.Input)
		if text == "" {
			text = strings.Repeat(strings.Repeat("x,", v.Cols)+"\n", v.Rows)
		}
		var args []string
		for _, arg := range v.Args {
			args = append(args, arg.String())
		}
		answer, err := ask(o.With(v.Conventions...), text, args...)
		if err != nil {
			t.Errorf("%s of %s with %v: %v", v.Op, text, args, err)
		} else if got, _ := answer.JSON(); !bytes.Equal(bytes.TrimSpace(got), v.Want) {
			t.Errorf("%s of %s with %v is %s, want %s", v.Op, text, args, got, v.Want)
		}
	}
}

var awkward = strings.Fields(`0 1 0 1 2 -1 9 . # true null "" "1" x 0.5 -0.0 007 1e400 1e-400 1e-999999
	9223372036854775807 -9223372036854775808 4611686018427387904 123456789012345678901234567890`)

func TestAnyInputGetsAnAnswerOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, def := range catalog.All() {
		for _, o := range op.New(def).Variants() {
			for range 300 {
				variety := 1 + random.IntN(len(awkward))
				words := func(n int) (some []string) {
					for range n {
						some = append(some, awkward[random.IntN(variety)])
					}
					return some
				}
				var rows []string
				cols := max(random.IntN(4), def.Content.Side)
				for range max(random.IntN(4), def.Content.Side) {
					rows = append(rows, "["+strings.Join(words(cols), ",")+"]")
				}
				text := "[" + strings.Join(rows, ",") + "]"
				if answer, err := ask(o, text, words(len(def.Args))...); err == nil {
					if got, err := answer.JSON(); err != nil || !json.Valid(got) {
						t.Errorf("%s of %s is %s, or as text %s", o, text, got, answer.Text())
					}
					answer.Text()
				}
			}
		}
	}
}

func TestNumbersCompareAsFractionsDo(t *testing.T) {
	texts := strings.Fields("0 -0.0 .5 0.50 5e-1 0.05 -0.5 -5 +5 5. 50 007 12 120e-1 12.01 1e30 -1e30 999999999999999999999999999999")
	for _, a := range texts {
		for _, b := range texts {
			x, _ := new(big.Rat).SetString(a)
			y, _ := new(big.Rat).SetString(b)
			m, _, _ := parseNumber(a)
			n, _, _ := parseNumber(b)
			if got := min(max(m.compare(n), -1), 1); got != x.Cmp(y) || (m == n) != (got == 0) {
				t.Errorf("%s against %s gives %d", a, b, got)
			}
		}
	}
}

func TestASlowSpecRefusesALargeGrid(t *testing.T) {
	o, _ := catalog.Lookup("cheapest-path")
	square := func(side int) string { return strings.Repeat(strings.Repeat("1 ", side)+"\n", side) }
	if answer, err := ask(o, square(100)); err != nil || string(answer.Text()) != "199\n" {
		t.Errorf("100×100 was not answered with 199: %v", err)
	}
	if _, err := ask(o, square(150)); err == nil || !strings.Contains(err.Error(), "22500 cells, over the limit of 20000") {
		t.Errorf("150×150 gives %v", err)
	}
}
