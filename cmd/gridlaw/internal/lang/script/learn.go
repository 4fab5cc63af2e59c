package script

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A learner finds out how to make and to read the objects of one class. It never
// calls the function under test.
type learner struct {
	*function
	ctx     context.Context
	class   string
	c       trial.Contract
	methods []method
	err     error // after which it asks no more
}

// mostHolders bounds the ways to hold a grid that a function is tried with.
const mostHolders = 32

// learn returns the best proven ways to keep a grid in a class.
func (fn *function) learn(ctx context.Context, class string, c trial.Contract) ([]container, error) {
	key := fmt.Sprint(class, form.MovesCells(c), c.TwoValued, mayBeUnbounded(c), c.Alphabet, c.Grid)
	if known, ok := fn.learnt[key]; ok {
		return known, nil
	}
	l := &learner{function: fn, ctx: ctx, class: class, c: c}
	l.ask(&protocol.Held{Class: class, Task: protocol.ListMethods}, &l.methods)
	l.methods = slices.DeleteFunc(l.methods, func(m method) bool { return strings.HasSuffix(fn.definition.Name, "."+m.Name) })
	var found []container
	if form.MovesCells(c) {
		found = l.pictureClasses()
	}
	if found == nil {
		found = l.containers(false)
	}
	if found == nil {
		found = l.containers(true)
	}
	if _, died := worker.AsDeath(l.err); l.err != nil && !died {
		return nil, l.err
	}
	fn.learnt[key] = found[:min(len(found), mostHolders)]
	return fn.learnt[key], nil
}

// ask reports whether the runner carried out a task, and decodes the result.
func (l *learner) ask(held *protocol.Held, result any) bool {
	if l.err != nil {
		return false
	}
	limit := longLimit
	if l.hung[l.class] {
		limit = briefLimit
	}
	var replies []protocol.Reply
	replies, l.err = l.client.Ask(l.ctx, []protocol.Request{{Call: &protocol.Call{Held: held, Most: 2 * mostFixedCells}}}, limit)
	if death, died := worker.AsDeath(l.err); died && death.Kind == trial.TimedOut {
		l.hung[l.class] = true
	}
	return l.err == nil && replies[0].Error == "" && json.Unmarshal(replies[0].Result, result) == nil
}

// containers returns those with the best proof. Where the cells may be any
// number, only the widest type that the class can hold is kept.
func (l *learner) containers(square bool) (best []container) {
	for _, spelling := range l.spellings() {
		spelling.square = square
		wider := len(best) > 0 && !l.c.TwoValued && spelling.types[0].Class != trial.Text
		var bar proof
		if wider {
			bar = best[0].rank()
		}
		for _, found := range l.spelled(spelling) {
			switch {
			case wider && found.rank() >= bar:
			case best == nil || found.rank() < best[0].rank():
				best = []container{found}
			case found.rank() == best[0].rank():
				best = append(best, found)
			}
		}
		if best != nil && best[0].rank() == throughDoors && !l.c.TwoValued {
			break
		}
	}
	return best
}

// rank puts a class that is told its size before any proof of one size alone.
func (h container) rank() proof {
	if h.rows > 0 {
		return h.holder.proof + storedOnly + 1
	}
	return h.holder.proof
}

var bit = trial.CellType{Name: "bit", Class: trial.Signed, Max: 1}

// spellings returns the ways to write a cell, the likeliest first.
func (l *learner) spellings() (all []container) {
	add := func(alphabet string, types ...trial.CellType) {
		for _, t := range types {
			all = append(all, container{types: []trial.CellType{t}, alphabet: alphabet})
		}
	}
	switch {
	case l.c.Alphabet != "":
		add(l.c.Alphabet, protocol.Spelled(l.c.Alphabet))
	case l.c.TwoValued:
		add("", bit, protocol.Bool)
		for _, live := range "#*OoXx" {
			if alphabet := "." + string(live); slices.Contains(l.constants, int64(live)) {
				add(alphabet, protocol.Spelled(alphabet))
				add(" "+string(live), protocol.Spelled(alphabet))
			}
		}
	default:
		add("", l.Integer, trial.IntType("int32", 4, true), trial.IntType("int16", 2, true), trial.IntType("uint8", 1, false), protocol.Character, bit)
	}
	return all
}

func (l *learner) makers() []method {
	return slices.DeleteFunc(slices.Clone(l.methods), func(m method) bool { return !m.Static || !makerName.MatchString(word(m.Name)) })
}

// spelled returns each proven holder of cells that are written in one way.
func (l *learner) spelled(spelling container) (found []container) {
	for _, m := range l.makers() {
		for _, roles := range m.arrangements() {
			h := holder{class: l.class, maker: m, roles: roles}
			if h.makerTakes(form.Side) && !spelling.square {
				continue
			}
			sized, ways := l.waysIn(spelling, h)
			for _, way := range ways {
				for _, proven := range l.waysOut(sized, way) {
					proven.orders = proven.orient(l.c.Grid.Order, l.source, sized.square || sized.rows > 0 && sized.rows == sized.cols)
					if proven.orders != nil && proven.obeys(l.c.Grid) {
						sized.holder = &proven
						found = append(found, sized)
					}
				}
			}
		}
	}
	return found
}

// labelled returns the grids that a holder must give back: two oblongs, if it can.
func (h container) labelled() (grids []form.Grid) {
	shapes, t := [][2]int{{4, 7}, {7, 4}}, h.types[0]
	if h.square {
		shapes = [][2]int{{5, 5}, {6, 6}}
	}
	if h.rows > 0 {
		shapes = [][2]int{{h.rows, h.cols}}
	}
	dice := cases.NewDice(0)
	for _, shape := range shapes {
		g := form.Grid{Rows: shape[0], Cols: shape[1], Cells: []int64{max(t.Min, -trial.MaxExact), min(t.Max, trial.MaxExact)}}
		for len(g.Cells) < g.Span() {
			g.Cells = append(g.Cells, max(t.Min, 0)+int64(dice.Below(int(min(t.Max-max(t.Min, 0), 99))+1)))
		}
		grids = append(grids, g)
	}
	return grids
}

func (h container) spelling() protocol.Codec {
	return protocol.Codec{Type: h.types[0], Alphabet: h.alphabet}
}

// members builds the first labelled grid, and returns what the object then has.
func (l *learner) members(sized container, h holder, methods []string) (m members, ok bool) {
	g := sized.labelled()[0]
	held := h.held(sized.spelling(), g, g)
	held.Task, held.Methods = protocol.ListMembers, methods
	ok = l.ask(held, &m)
	return m, ok
}

// waysIn returns the ways to get cells into what a maker makes, and any size that is fixed.
func (l *learner) waysIn(sized container, h holder) (_ container, ways []holder) {
	if h.makerTakes(form.Source) {
		for _, h.store = range l.stores(sized) {
			if h.store.layout != oneList || len(h.roles) > 1 {
				ways = append(ways, h)
			}
		}
		return sized, ways
	}
	empty, ok := l.members(sized, h, nil)
	if !ok {
		return sized, nil
	}
	if !h.knowsShape() {
		sized.rows, sized.cols = empty.fixedShape()
	}
	for _, setter := range setters(l.methods) {
		way := h
		way.setter = setter
		ways = append(ways, way)
	}
	g := sized.labelled()[0]
	h.stateful, h.view.Stride = len(empty.lists()) > 1, empty.view(g.Rows, g.Cols).Stride
	for _, h.field = range empty.lists() {
		for _, h.store = range empty.storesLike(h.field, g.Rows, g.Cols, l.Separators) {
			ways = append(ways, h)
		}
	}
	return sized, ways
}

// stores returns what a maker might be given its cells in.
func (l *learner) stores(spelling container) []store {
	all, t := []store{{layout: lines}, {layout: oneList}}, spelling.types[0]
	switch {
	case t.Name == protocol.Character.Name:
		return append(all, store{layout: textLines})
	case l.mayUseArrays:
		array := store{as: protocol.Array, cellType: l.arrayTypes()[0].Name}
		all = append(all, array, store{layout: oneList, as: array.as, cellType: array.cellType})
	}
	if t.Max == 1 {
		all = append(all, l.pointStores()...)
	}
	return all
}

// waysOut returns h with each reader that gives back the labelled grids. A getter stands alone.
func (l *learner) waysOut(sized container, h holder) (proven []holder) {
	filled, ok := l.members(sized, h, readers(l.methods))
	if !ok {
		return nil
	}
	g := sized.labelled()[0]
	h.view = filled.view(g.Rows, g.Cols)
	if !h.knowsShape() && sized.rows == 0 && !l.mayLackShape(h, filled) {
		return nil
	}
	for _, h.getter = range getters(l.methods) {
		if h.field != "" {
			h.proof = byGetter
		}
		if l.proves(sized, h) {
			return []holder{h}
		}
	}
	h.getter, h.proof = nil, storedOnly
	if h.setter != nil {
		h.proof = throughDoors
	}
	for _, h.view.Cells = range filled.lists() {
		for _, h.points = range []bool{false, true} {
			for _, h.turned = range []bool{false, true} {
				isSet := filled[h.view.Cells].As == protocol.Set || isKeyed(filled[h.view.Cells].As)
				if (h.points || !isSet) && l.proves(sized, h) {
					proven = append(proven, h)
				}
			}
		}
	}
	return proven
}

// mayLackShape reports whether an object that was told no sides can do without:
// it has none of its own, and holds lines or an unbounded board.
func (l *learner) mayLackShape(h holder, filled members) bool {
	holdsLines := h.field != "" && h.store.layout == lines
	if holdsLines {
		return h.view.Cols != "" || filled.counts(sideName) == nil
	}
	return mayBeUnbounded(l.c) && filled.counts(sideName) == nil
}

// mayBeUnbounded reports whether a board with no edge can do an operation, as it can Life.
func mayBeUnbounded(c trial.Contract) bool {
	return c.TwoValued && c.Result == trial.Cells && !c.Reshapes
}

func (l *learner) proves(sized container, h holder) bool {
	for _, g := range sized.labelled() {
		var reading protocol.Reading
		held := h.held(sized.spelling(), g, g)
		held.Task = protocol.ReadBack
		if !l.ask(held, &reading) || !h.holds(sized.spelling(), reading, g) {
			return false
		}
	}
	return true
}
