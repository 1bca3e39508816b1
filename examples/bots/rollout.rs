//! Any game of open information in which the seats take turns. It knows no rules of its own: it
//! tries each move in many games of random play, with the arena's rules, and takes what did best.
mod arena;
use arena::{Bot, Move, Parameter, Position, Random, ToAct, Turn};

struct Rollout {
    curiosity: f64,
    effort: f64,
}

/// What is known of one legal move.
struct Trial {
    choice: Move,
    games: f64,
    points: f64,
}

impl Bot for Rollout {
    const SUMMARY: &'static str = "Tries each move in random games";
    const PARAMETERS: &'static [Parameter] = &[
        Parameter::real("curiosity", "1", "how much to try moves that look bad").between(0., 9.),
        Parameter::real("effort", "0.05", "the part of its time that it uses").between(0., 1.),
    ];

    fn new(turn: &mut Turn) -> Self {
        let settings = turn.settings();
        Rollout { curiosity: settings.real("curiosity"), effort: settings.real("effort") }
    }

    fn choose(&mut self, turn: &mut Turn) -> Move {
        let position = match turn.position() {
            Some(position) if position.to_act() == ToAct::Seat(turn.seat()) => position,
            _ => return turn.random_move(), // the game has secrets, or both seats move at once
        };
        let mut trials: Vec<Trial> =
            turn.legal().iter().map(|&choice| Trial { choice, games: 1.0, points: 0.5 }).collect();

        let stop_at = turn.time_left().saturating_sub(turn.move_time().mul_f64(self.effort));
        let mut games = trials.len() as f64;
        while turn.time_left() > stop_at {
            // A move deserves a game if it has done well, or has seldom been tried.
            let trial = best_by(&mut trials, |trial| {
                trial.points / trial.games + self.curiosity * (games.ln() / trial.games).sqrt()
            });
            let mut game = position.clone();
            game.play(&[trial.choice]);
            play_out(&mut game, turn.random());
            let lead = game.score(turn.seat()) - game.score(turn.their_seat());
            trial.points += (1 + lead.signum()) as f64 / 2.0;
            trial.games += 1.0;
            games += 1.0;
        }
        best_by(&mut trials, |trial| trial.points / trial.games).choice
    }
}

fn best_by(trials: &mut [Trial], worth: impl Fn(&Trial) -> f64) -> &mut Trial {
    trials.iter_mut().max_by(|one, other| worth(one).total_cmp(&worth(other))).unwrap()
}

/// Plays at random to the end, or until that gets too long.
fn play_out(game: &mut Position, random: &mut Random) {
    for _ in 0..1000 {
        match game.to_act() {
            ToAct::Seat(seat) => game.play(&[*random.pick(&game.legal(seat))]),
            ToAct::Chance => game.play_chance(draw(&game.chance_weights(), random)),
            ToAct::Several | ToAct::Nobody => return,
        }
    }
}

/// An index, each as likely as its weight says.
fn draw(weights: &[u64], random: &mut Random) -> usize {
    let mut left = random.bits() % weights.iter().sum::<u64>();
    let mut index = 0;
    while left >= weights[index] {
        left -= weights[index];
        index += 1;
    }
    index
}

arena_bot!(Rollout, "*");
