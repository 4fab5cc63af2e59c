package format

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/gridlaw/gridlaw/internal/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// sample reads the frozen report, which uses every field. A field that is
// renamed or removed fails here.
func sample(t *testing.T) (r report.Report) {
	t.Helper()
	dec := json.NewDecoder(strings.NewReader(read(t, "testdata/format1.json")))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&r); err != nil {
		t.Fatal(err)
	}
	return r
}

// render returns what a format writes, and the job summary if it writes one.
func render(t *testing.T, r report.Report, o Options) (out, summary string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "summary")
	t.Setenv("GITHUB_STEP_SUMMARY", path)
	var b bytes.Buffer
	if err := Write(&b, r, o); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	return b.String(), string(data)
}

func TestGolden(t *testing.T) {
	text, _ := render(t, sample(t), Options{Format: "text"})
	junit, _ := render(t, sample(t), Options{Format: "junit"})
	log, summary := render(t, sample(t), Options{Format: "github"})
	for name, got := range map[string]string{
		"report.txt": text, "junit.xml": junit, "annotations.txt": strings.TrimPrefix(log, text), "summary.md": summary,
	} {
		path := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(read(t, path), got); diff != "" {
			t.Errorf("%s differs; -update rewrites it (-want +got):\n%s", path, diff)
		}
	}
}

func TestJSONKeepsTheFrozenSample(t *testing.T) {
	out, _ := render(t, sample(t), Options{Format: "json"})
	var got, want any
	if json.Unmarshal([]byte(out), &got) != nil || json.Unmarshal([]byte(read(t, "testdata/format1.json")), &want) != nil {
		t.Fatal("not JSON:", out)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]+m")

func TestColorOnlyRepeatsTheText(t *testing.T) {
	plain, _ := render(t, sample(t), Options{Format: "text"})
	colored, _ := render(t, sample(t), Options{Format: "text", Color: true})
	if diff := cmp.Diff(plain, colorCode.ReplaceAllString(colored, "")); diff != "" || colored == plain {
		t.Errorf("(-plain +coloured):\n%s", diff)
	}
}

func TestAnnotationsStartAtTheWorkspace(t *testing.T) {
	root, _ := filepath.Abs("..")
	t.Setenv("GITHUB_WORKSPACE", root)
	got := annotation("error", report.Subject{Name: "a,b: 5%", File: "github.go", Line: 7}, "one\n100%")
	if want := "::error file=format/github.go,line=7,title=a%2Cb%3A 5%25::one%0A100%25\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSummaryFitsItsRoom(t *testing.T) {
	if got := summary(sample(t), 1000); len(got) > 1100 || !strings.Contains(got, "The log has the rest") {
		t.Errorf("a summary of %d bytes:\n%s", len(got), got)
	}
}

func TestUnmatchedIsAnErrorWhenItMustMatch(t *testing.T) {
	r := report.Report{Subjects: []report.Subject{{Name: "blur", Verdict: report.Unmatched, Error: "it matches nothing"}}}
	for name, mark := range map[string]string{"junit": "<error ", "github": "::error "} {
		for _, mustMatch := range []bool{false, true} {
			if out, _ := render(t, r, Options{Format: name, MustMatch: mustMatch}); strings.Contains(out, mark) != mustMatch {
				t.Errorf("with MustMatch %v:\n%s", mustMatch, out)
			}
		}
	}
}

const hostileText = "::stop-commands::x\n::error::evil\r::error::evil\n  ::add-mask::evil ##[error]evil ##vso[task]evil %0A::error::evil" +
	`<script id=evil>window.evil=1</script><img id=evil src=x onerror="window.evil=1">" onclick="evil ]]><evil/> &evil; </pre></code>` +
	"\n```\n# evil\n[evil](x) | @evil \x00\x07\b\x1b[2J\x1b]0;evil\a\u009b2J\x7f\u0085\u202e\u2066\u2028\ufffe\uffff\U000e0041\xff\xc0\xaf"

// hostile returns the sample with hostile text in every string that a subject
// could have had a hand in.
func hostile(t *testing.T) report.Report {
	var spoil func(reflect.Value)
	spoil = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			if v.Type() == reflect.TypeFor[string]() && v.Len() > 0 {
				v.SetString(hostileText)
			}
		case reflect.Pointer:
			spoil(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				spoil(v.Index(i))
			}
		case reflect.Struct:
			for i := range v.NumField() {
				spoil(v.Field(i))
			}
		}
	}
	r := sample(t)
	spoil(reflect.ValueOf(&r))
	r.Effort = "standard"
	return r
}

func TestHostileTextStaysText(t *testing.T) {
	ourCommand := regexp.MustCompile(`^::(error|warning) (file=[^,:]+,(line=\d+,)?)?title=[^,:]+::`)
	for _, name := range Names {
		t.Run(name, func(t *testing.T) {
			out, summary := render(t, hostile(t), Options{Format: name})
			all := out + summary
			if i := strings.IndexFunc(all, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }); i >= 0 || !utf8.ValidString(all) {
				t.Errorf("a control or a bad byte got through: %.20q", all[max(i, 0):])
			}
			if !strings.Contains(out, "stop-commands") {
				t.Error("the text was dropped, not shown")
			}
			commands := 0
			for line := range strings.Lines(out) {
				if ourCommand.MatchString(line) {
					commands++
				} else if strings.HasPrefix(strings.TrimSpace(line), "::") {
					t.Errorf("a workflow command got through: %.60s", line)
				}
				if strings.Contains(line, "##[") || strings.Contains(line, "##vso[") {
					t.Errorf("a runner command got through: %.60s", line)
				}
			}
			if plain, _ := render(t, sample(t), Options{Format: name}); commands != strings.Count(plain, "\n::") {
				t.Errorf("%d annotations, but %d for the plain sample", commands, strings.Count(plain, "\n::"))
			}
			for line := range strings.Lines(summary) {
				if !strings.HasPrefix(line, "    ") && regexp.MustCompile("<script|<img|</pre|```|\\[evil|@evil|^# ").MatchString(line) {
					t.Errorf("Markdown got through: %.60s", line)
				}
			}

			switch name {
			case "json":
				var r report.Report
				if err := json.Unmarshal([]byte(out), &r); err != nil || r.Subjects[0].Name != string([]rune(hostileText)) {
					t.Errorf("the name did not survive: %v", err)
				}
			case "junit":
				var doc struct {
					Cases []struct{} `xml:"testsuite>testcase"`
				}
				if err := xml.Unmarshal([]byte(out), &doc); err != nil || len(doc.Cases) != len(sample(t).Subjects)+1 {
					t.Errorf("%d test cases, %v", len(doc.Cases), err)
				}
				fallthrough
			case "html":
				if regexp.MustCompile(`<evil|<img|<script id|" onclick|&evil`).MatchString(out) {
					t.Error("markup got through")
				}
			}
		})
	}
}
