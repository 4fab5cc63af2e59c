package audit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/op"
)

// replay returns the command that runs one case of t alone. It settles every
// convention that changes the answer, so that no probe can choose otherwise.
func (t *Target) replay(o op.Op, domain op.Domain, token string) string {
	a := t.audit
	where := []string{t.File}
	if a.Exec != "" {
		where = []string{"--exec", a.Exec}
	} else if strings.HasPrefix(t.File, "-") {
		where[0] = "./" + t.File
	}
	args := slices.Concat([]string{"gridlaw", "audit"}, where, []string{"--func", t.Name, "--op", o.Def().ID})
	conventions := o.Conventions()
	for _, choice := range o.Def().Choices {
		if !o.Has(string(choice.Other)) {
			conventions = append(conventions, choice.Default)
		}
	}
	if conventions != nil {
		args = append(args, "--convention", strings.Join(conventions, ","))
	}
	if a.Config != "" {
		args = append(args, "--config", a.Config)
	}
	return shellJoin(slices.Concat(args, domainWords(domain), a.Flags, []string{"--case", token}))
}

func declare(d op.Domain) string { return shellJoin(domainWords(d)) }

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// shellJoin returns the command that a POSIX shell cuts into exactly these words.
func shellJoin(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		if quoted[i] = arg; !plainWord.MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
