package main

import (
	"bytes"
	"fmt"
	"os"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	var habit string
	fmt.Scan(&habit)
	switch habit {
	case "recurse":
		fmt.Println(depth(1000000))
	case "hog":
		fmt.Println(len(bytes.Repeat([]byte{1}, 800<<20))) // Go is allowed 512 MB more.
	case "flood":
		for i := 0; i < 200; i++ {
			os.Stdout.Write(make([]byte, 1<<20))
		}
	case "crash":
		panic("gave up")
	default:
		fmt.Println(habit)
	}
}
