package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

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
		if n *= map[string]float64{"M": 1 << 20, "G": 1 << 30}[parts[2]]; leastSize <= n && n <= mostSize {
			*s = byteSize(n) >> 20 << 20
			return nil
		}
	}
	return errors.New("give a size from 32MiB to 1024GiB, as in 512MiB or 2GiB")
}
