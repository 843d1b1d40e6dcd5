use std::hint::black_box;
use std::io::{stdin, stdout, Write};

fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 }
}

fn main() {
    let mut habit = String::new();
    stdin().read_line(&mut habit).unwrap();
    match habit.trim() {
        "recurse" => println!("{}", depth(1_000_000)),
        "hog" => drop(black_box(vec![1u8; 600 << 20])),
        "flood" => (0..200).for_each(|_| stdout().write_all(&[b'\n'; 1 << 20]).unwrap()),
        "crash" => panic!("gave up"),
        other => println!("{}", other),
    }
}
