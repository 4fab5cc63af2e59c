package builtin_test

import (
	"fmt"

	"github.com/gridlaw/gridlaw/props"
	"github.com/gridlaw/gridlaw/props/builtin"
)

func ExampleSubjects() {
	for _, s := range builtin.Subjects(props.Snake) {
		fmt.Println(s.Name, "does", s.Op)
	}
	// Output:
	// impl.AppendSnake does snake
	// impl.Snake does snake
}
