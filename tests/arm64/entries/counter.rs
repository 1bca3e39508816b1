//! Beats the gesture that it has seen most often.
mod arena;
use arena::{Bot, Move, Turn};
use std::collections::HashMap;

struct Counter {
    seen: HashMap<Move, u32>,
}

impl Bot for Counter {
    fn new(_turn: &mut Turn) -> Self {
        Counter { seen: HashMap::new() }
    }

    fn choose(&mut self, turn: &mut Turn) -> Move {
        *self.seen.entry(turn.their_move(0).unwrap_or(0)).or_default() += 1;
        self.seen.iter().map(|(gesture, count)| (count, gesture)).max().map_or(0, |most| most.1 + 1)
            % 3
    }
}

arena_bot!(Counter, "rps");
