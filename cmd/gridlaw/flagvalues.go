package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag adds a flag that takes one of a few values by name, and completes them.
// The first is the default.
func choiceFlag[T any](cmd *cobra.Command, value *T, name, usage string, values ...T) {
	var words []string
	for _, v := range values {
		words = append(words, fmt.Sprint(v))
	}
	*value = values[0]
	cmd.Flags().Var(choice[T]{value, values, words}, name, usage+": "+strings.Join(words, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

type choice[T any] struct {
	value  *T
	values []T
	words  []string
}

func (c choice[T]) String() string { return fmt.Sprint(*c.value) }
func (c choice[T]) Type() string   { return "NAME" }

func (c choice[T]) Set(word string) error {
	if i := slices.Index(c.words, word); i >= 0 {
		*c.value = c.values[i]
		return nil
	}
	return errors.New("choose from " + strings.Join(c.words, ", "))
}

// A shard is one of several equal parts of a run. The zero shard is all of it.
type shard struct {
	index, of int
	offered   bool // the whole run has something to check, so far as the command knows
	narrowed  bool // --since has left some of it out
}

// mine reports whether item i of the whole run belongs to this shard. Every
// shard must number the same items from 0 in the same order.
func (s *shard) mine(i int) bool {
	return s.of == 0 || i%s.of == s.index-1
}

// mayBeEmpty reports whether other shards, or --since, account for this one having nothing to do.
func (s *shard) mayBeEmpty() bool { return s.of > 1 && s.offered || s.narrowed }

// answersForAll reports whether this is the one shard of several that must fail
// if it turns out that none of them can check anything.
func (s *shard) answersForAll() bool { return s.of > 1 && s.index == 1 }

func (s *shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.of)
}

func (s *shard) Set(text string) error {
	index, of, _ := strings.Cut(text, "/")
	i, errI := strconv.Atoi(index)
	n, errN := strconv.Atoi(of)
	if errI != nil || errN != nil || i < 1 || i > n {
		return errors.New("give I/N with I from 1 to N, as in 2/4")
	}
	s.index, s.of = i, n
	return nil
}

// A byteSize is a flag such as 512MiB, in whole MiB.
type byteSize int64

// Below the least size, a runtime could not even start.
const leastSize, mostSize = 32 << 20, 1 << 40

var sizePattern = regexp.MustCompile(`^([0-9.]+) ?([MG])(I?B)?$`)

func (byteSize) Type() string { return "SIZE" }

func (s byteSize) String() string { return fmt.Sprintf("%dMiB", s>>20) }

func (s *byteSize) Set(text string) error {
	if parts := sizePattern.FindStringSubmatch(strings.ToUpper(text)); parts != nil {
		n, _ := strconv.ParseFloat(parts[1], 64)
		n *= map[string]float64{"M": 1 << 20, "G": 1 << 30}[parts[2]]
		if leastSize <= n && n <= mostSize {
			*s = byteSize(n) >> 20 << 20
			return nil
		}
	}
	return errors.New("give a size from 32MiB to 1024GiB, as in 512MiB or 2GiB")
}
