// Package progress draws a bar on a terminal while a long run goes on.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/gridlaw/gridlaw/internal/report"
)

const (
	interval = 250 * time.Millisecond // a run shorter than this shows no bar
	barWidth = 24
	erase    = "\r\x1b[K"
)

// A Bar counts finished work. It is safe for concurrent use, and a nil Bar
// draws nothing.
type Bar struct {
	w       io.Writer
	columns int
	start   time.Time

	mu          sync.Mutex
	timer       *time.Timer // nil once closed
	done, total int
	label       string
}

// New starts a bar on a terminal that is so many columns wide.
func New(w io.Writer, columns int) *Bar {
	b := &Bar{w: w, columns: columns, start: time.Now()}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer = time.AfterFunc(interval, b.draw)
	return b
}

// Add announces n more pieces of work.
func (b *Bar) Add(n int) { b.update(func() { b.total += n }) }

// Show names the work in hand.
func (b *Bar) Show(label string) { b.update(func() { b.label = label }) }

// Done counts one piece of work as finished.
func (b *Bar) Done() { b.update(func() { b.done++ }) }

// Close erases the bar for good.
func (b *Bar) Close() {
	b.update(func() {
		b.timer.Stop()
		b.timer = nil
		fmt.Fprint(b.w, erase)
	})
}

func (b *Bar) draw() {
	b.update(func() {
		fmt.Fprint(b.w, erase, b.line(time.Since(b.start)))
		b.timer.Reset(interval)
	})
}

// update makes a change unless the bar is nil or closed.
func (b *Bar) update(change func()) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		change()
	}
}

func (b *Bar) line(elapsed time.Duration) string {
	text := elapsed.Truncate(time.Second).String() + "  " + report.Clean(b.label)
	if b.total > 0 {
		full := barWidth * min(b.done, b.total) / b.total
		text = fmt.Sprintf("%s%s %d/%d  %s", strings.Repeat("█", full), strings.Repeat("░", barWidth-full), b.done, b.total, text)
	}
	// A line that wrapped could not be erased.
	line := []rune(text)
	return string(line[:min(len(line), max(b.columns-1, 0))])
}
