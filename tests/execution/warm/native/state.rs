// Prints what it finds of earlier cases, and then does what its input names.
use std::cell::Cell;
use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::io::stdin;
use std::process::{exit, Command};

thread_local!(static RUNS: Cell<u32> = Cell::new(0));

fn descend(depth: u64) -> u64 {
    if depth == 0 { 0 } else { std::hint::black_box(descend(depth - 1)) + 1 }
}

fn main() {
    let mut habit = String::new();
    stdin().read_line(&mut habit).unwrap();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    println!("{} {:?}", RUNS.with(|runs| runs.replace(1)), arguments);
    match habit.trim() {
        "exit" => exit(4),
        "panic" => panic!("gave up"),
        "recurse" => println!("{}", descend(100_000)),
        "overflow" => println!("{}", descend(u64::MAX)),
        "thread" => println!("{}", std::thread::spawn(|| descend(9)).join().unwrap()),
        "command" => drop(Command::new("/bin/echo").arg("child").status()),
        "process" => println!("{:?}", std::fs::read_link("/proc/self")),
        "hash" => println!("{}", RandomState::new().hash_one(1)),
        other => print!("{}", other),
    }
}
