package serve

import (
	"bytes"
	"encoding/binary"
	"io"
	"time"
)

// Waking the auditor costs more than a small call, so results are sent in
// bulk. Until then they wait in a journal, a file mapped into memory, which
// outlives a crash and so shows the case in which it happened.
//
// A journal holds the index in the batch of its first result, the length of its
// frames, and the frames.
const (
	journalSize = 32 << 10
	journalHead = 8
	// maxDelay is how long a result may wait if calls keep ending. The time
	// limit of a call can start this much too early.
	maxDelay = time.Millisecond
)

// An outbox sends the results of a batch.
type outbox struct {
	to      io.Writer
	journal []byte // nil if there is none, and then no result waits
	used    int
	posted  int
	since   time.Time
}

func (o *outbox) begin() {
	o.posted = 0
	o.reset()
}

func (o *outbox) reset() {
	o.used, o.since = 0, time.Now()
	if o.journal != nil {
		binary.LittleEndian.PutUint32(o.journal[4:], 0)
		binary.LittleEndian.PutUint32(o.journal, uint32(o.posted))
	}
}

func (o *outbox) post(frame []byte) error {
	if journalHead+o.used+len(frame) > len(o.journal) {
		err := o.flush()
		if err == nil {
			_, err = o.to.Write(frame)
		}
		o.posted++
		o.reset()
		return err
	}
	o.used += copy(o.journal[journalHead+o.used:], frame)
	o.posted++
	binary.LittleEndian.PutUint32(o.journal[4:], uint32(o.used))
	if time.Since(o.since) > maxDelay {
		return o.flush()
	}
	return nil
}

func (o *outbox) flush() error {
	if o.used == 0 {
		return nil
	}
	_, err := o.to.Write(o.journal[journalHead:][:o.used])
	o.reset()
	return err
}

// Unsent returns the results in the journal of a dead worker that follow the
// first so many of their batch.
func Unsent(journal []byte, received int) []Result {
	if len(journal) < journalHead {
		return nil
	}
	first, used := binary.LittleEndian.Uint32(journal), binary.LittleEndian.Uint32(journal[4:])
	d := Decoder{From: io.LimitReader(bytes.NewReader(journal[journalHead:]), int64(used))}
	var results []Result
	for index := int64(first); index <= int64(received+len(results)); index++ {
		var result Result
		if Read(&d, &result) != nil {
			break
		}
		if index >= int64(received) {
			results = append(results, result)
		}
	}
	return results
}
