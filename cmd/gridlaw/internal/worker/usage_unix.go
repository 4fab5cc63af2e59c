//go:build unix && !linux

package worker

import (
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// tick is long because each look runs ps.
const tick = 200 * time.Millisecond

type census struct{}

// group returns the pid, state, resident KiB and CPU time of each member.
func (f *family) group() [][]string {
	text, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "pid=", "-o", "state=", "-o", "rss=", "-o", "time=").Output()
	var rows [][]string
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) == 5 && fields[0] == strconv.Itoa(f.leader) {
			rows = append(rows, fields[1:])
		}
	}
	return rows
}

// members returns nothing: only the process group is followed here.
func (f *family) members() []int { return nil }

func (f *family) usage() usage {
	var used usage
	for _, row := range f.group() {
		pid, _ := strconv.Atoi(row[0])
		kib, _ := strconv.ParseInt(row[2], 10, 64)
		var seconds float64
		for part := range strings.SplitSeq(row[3], ":") {
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		used.cpu += f.charge(pid, time.Duration(seconds*float64(time.Second)))
		used.resident += kib << 10
	}
	return used
}

// starved reports whether a member is waiting for the CPU or the disk.
func (f *family) starved() bool {
	for _, row := range f.group() {
		if strings.ContainsAny(row[1][:1], "RDU") {
			return true
		}
	}
	return false
}
