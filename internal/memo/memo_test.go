package memo

import (
	"slices"
	"testing"
)

func TestEachKeyIsWorkedOutOnce(t *testing.T) {
	var asked []int
	square := Of(func(n int) int {
		asked = append(asked, n)
		return n * n
	})
	if got := []int{square(2), square(3), square(2)}; !slices.Equal(got, []int{4, 9, 4}) || !slices.Equal(asked, []int{2, 3}) {
		t.Errorf("got %v after working out %v", got, asked)
	}
}
