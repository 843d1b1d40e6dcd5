// A right solution, written the way most are.
use std::collections::VecDeque;
use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
    let mut jump: Vec<usize> = (0..=100).collect();
    for pair in numbers[2..].chunks(2) {
        jump[pair[0]] = pair[1];
    }
    let mut rolls = vec![0; 101];
    let mut cells = VecDeque::from([1]);
    while let Some(cell) = cells.pop_front() {
        for next in cell + 1..=usize::min(cell + 6, 100) {
            let end = jump[next];
            if rolls[end] == 0 {
                rolls[end] = rolls[cell] + 1;
                cells.push_back(end);
            }
        }
    }
    println!("{}", rolls[100]);
}
