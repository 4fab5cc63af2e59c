package vectors

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/literal"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func written(t *testing.T, opt Options, ops ...op.Op) []byte {
	t.Helper()
	var all []Vector
	for _, o := range ops {
		all = append(all, must(For(o, opt))...)
	}
	var b bytes.Buffer
	if err := Write(&b, all); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func schema(t *testing.T) func(file []byte) error {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(strings.NewReader(Schema)))); err != nil {
		t.Fatal(err)
	}
	compiled := compiler.MustCompile("schema.json")
	return func(file []byte) error {
		return compiled.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(file))))
	}
}

// checkAnswers reads a file as a stranger would, and holds each answer to the spec.
func checkAnswers(t *testing.T, file []byte) {
	t.Helper()
	var parsed struct {
		Vectors []struct {
			Op          string
			Conventions []string
			Rows, Cols  int
			Input       [][]int64
			Args        []int64
			Want        json.RawMessage
		}
	}
	if err := json.Unmarshal(file, &parsed); err != nil || len(parsed.Vectors) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	for _, v := range parsed.Vectors {
		o := must(catalog.Lookup(v.Op)).With(v.Conventions...)
		c := trial.Case{Rows: v.Rows, Cols: v.Cols, Cells: slices.Concat(v.Input...), Args: v.Args}
		if want := literal.Append(nil, o.Def().Result, o.Def().Spec(o.Call(c)), literal.Integer); !bytes.Equal(want, v.Want) {
			t.Errorf("%s of %v with %v: the file has %s, the spec %s", o, v.Input, v.Args, v.Want, want)
		}
	}
}

// testdata/format1.json is frozen: every later version must still read it so.
func TestFilesFitTheSchemaAndTheSpec(t *testing.T) {
	validate := schema(t)
	files := map[string][]byte{
		"frozen": must(os.ReadFile("testdata/format1.json")),
		"worked": must(os.ReadFile("../../../../testdata/vectors/worked.json")),
	}
	for _, def := range catalog.All() {
		variants := op.New(def).Variants()
		files[def.ID] = written(t, Options{Effort: op.Quick, Wide: true}, variants[len(variants)-1])
	}
	for name, file := range files {
		if err := validate(file); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		checkAnswers(t, file)
	}
}

func TestSchemaRefuses(t *testing.T) {
	validate := schema(t)
	for _, fields := range []string{`"want":9007199254740992`, `"want":1.5`, `"want":[1,[2]]`, `"want":1,"kind":"typo"`, `"input":[[1]]`} {
		if validate([]byte(`{"format":1,"vectors":[{"op":"shift","rows":1,"cols":1,`+fields+`}]}`)) == nil {
			t.Errorf("accepted a vector with %s", fields)
		}
	}
}

func TestTheSeedSettlesTheBytes(t *testing.T) {
	o := must(catalog.Lookup("flood-fill"))
	first := written(t, Options{Effort: op.Quick, Seed: 1}, o)
	if !bytes.Equal(first, written(t, Options{Effort: op.Quick, Seed: 1}, o)) {
		t.Error("one seed gave two files")
	}
	if bytes.Equal(first, written(t, Options{Effort: op.Quick, Seed: 2}, o)) {
		t.Error("two seeds gave one file")
	}
}

func TestStandardVectors(t *testing.T) {
	for _, def := range catalog.All() {
		o := op.New(def)
		vectors, size := must(For(o, Options{Seed: 1})), 0
		for _, v := range vectors {
			size += len(v.json())
			if numbers := slices.Concat(v.Cells, v.Args, v.Want.Cells, []int64{0}); slices.Min(numbers) < math.MinInt32 || slices.Max(numbers) > math.MaxInt32 {
				t.Errorf("%s: a number needs over 32 bits: %.200s", o, v.json())
			}
		}
		if size > 400_000 {
			t.Errorf("%s: %d bytes are too many to check in", o, size)
		}
	}
}
