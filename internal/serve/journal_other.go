//go:build !unix

package serve

func openJournal(string) []byte { return nil }
