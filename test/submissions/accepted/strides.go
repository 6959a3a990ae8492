package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

func main() {
	file, _ := os.Open(os.Args[1])
	for cases := bufio.NewScanner(file); cases.Scan(); {
		fields := strings.Split(cases.Text(), "; ")
		side, _ := strconv.Atoi(fields[1])
		cells := strings.Fields(strings.ReplaceAll(fields[2], "|", " "))
		for lane := 0; lane < side; lane++ {
			start := map[string]int{"LEFT": lane * side, "RIGHT": lane*side + side - 1, "UP": lane, "DOWN": side*side - side + lane}[fields[0]]
			step := map[string]int{"LEFT": 1, "RIGHT": -1, "UP": side, "DOWN": -side}[fields[0]]
			to, open := start, 0
			for at := 0; at < side; at++ {
				tile, _ := strconv.Atoi(cells[start+at*step])
				cells[start+at*step] = "0"
				if tile != 0 && tile == open {
					cells[to-step], open = strconv.Itoa(2*tile), 0
				} else if tile != 0 {
					cells[to], open, to = strconv.Itoa(tile), tile, to+step
				}
			}
		}
		rows := make([]string, side)
		for row := range rows {
			rows[row] = strings.Join(cells[row*side:][:side], " ")
		}
		fmt.Println(strings.Join(rows, "|"))
	}
}
