package impl

// FewestMoves returns the fewest moves between two states of a board that is
// never stored, where next lists the states one move on. It returns −1 if limit
// moves are not enough, so it ends even on an endless board.
//
// It calls next at most once for each state, and is done with each result before
// the next call. Its time and memory grow with the number of states that lie
// no further than the answer or the limit.
func FewestMoves[S comparable](from, to S, next func(S) []S, limit int) int {
	if from == to && limit >= 0 {
		return 0
	}
	seen := map[S]struct{}{from: {}}
	var further []S
	for moves, level := 0, []S{from}; moves < limit && len(level) > 0; moves++ {
		for _, s := range level {
			for _, t := range next(s) {
				if t == to {
					return moves + 1
				}
				if _, ok := seen[t]; !ok {
					seen[t] = struct{}{}
					further = append(further, t)
				}
			}
		}
		level, further = further, level[:0]
	}
	return -1
}
