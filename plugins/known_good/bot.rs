//! The arena builds and plays this bot before it judges one in Rust. If that fails, the machine is
//! at fault. So it uses what ordinary bots use of the standard library.
mod arena;
use arena::{Bot, Move, Turn};
use std::collections::HashMap;
use std::time::Instant;

struct KnownGood {
    started: Instant,
    counts: HashMap<Move, u32>,
}

impl Bot for KnownGood {
    fn new(_turn: &mut Turn) -> Self {
        KnownGood { started: Instant::now(), counts: HashMap::new() }
    }

    fn choose(&mut self, turn: &mut Turn) -> Move {
        let choice = turn.random_move();
        *self.counts.entry(choice).or_default() += 1;
        println!("{} after {:?}", choice, self.started.elapsed());
        choice
    }
}

arena_bot!(KnownGood, "*");
