//! A bot in safe Rust, for rustc 1.63 and later. It needs no crate.
//!
//! ```ignore
//! mod arena;
//! use arena::{Bot, Move, Turn};
//!
//! struct Copycat;
//!
//! impl Bot for Copycat {
//!     fn new(_turn: &mut Turn) -> Self {
//!         Copycat
//!     }
//!     fn choose(&mut self, turn: &mut Turn) -> Move {
//!         turn.their_move(0).unwrap_or_else(|| turn.random_move())
//!     }
//! }
//!
//! arena_bot!(Copycat, "rps");
//! ```
//!
//! With this file beside it: `rustc --edition 2021 --crate-type cdylib -O copycat.rs`.
//!
//! Any panic forfeits the game, and its message and line go into the verdict.
#![allow(dead_code)] // no bot uses all of it

use std::borrow::Cow;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::size_of;
use std::os::raw::c_char;
use std::time::Duration;

/// Moves are numbered from 0.
pub type Move = i32;
pub type Score = i64;

/// One value is made for each game, and dropped after it.
pub trait Bot: Sized {
    /// One line about the bot.
    const SUMMARY: &'static str = "";
    /// What a user may set, as in `mine.so:lag=2`. `Turn::settings` has the values.
    const PARAMETERS: &'static [Parameter] = &[];
    /// The bot plays games of 2 up to this many seats.
    const MAX_SEATS: usize = 2;
    /// True if the bot plays games of orders, and so has `give_orders` in place of `choose`.
    const GIVES_ORDERS: bool = false;

    fn new(turn: &mut Turn) -> Self;

    /// Picks the next move, which must be legal.
    fn choose(&mut self, _turn: &mut Turn) -> Move {
        panic!("the bot needs the function choose, or else GIVES_ORDERS")
    }

    /// Returns a legal list of orders.
    fn give_orders(&mut self, _turn: &mut Turn) -> Vec<Move> {
        panic!("the bot has GIVES_ORDERS, and needs the function give_orders")
    }

    /// Called each time moves take effect. A seat that did not move has `None`.
    fn observe(&mut self, _turn: &mut Turn, _mine: Option<Move>, _theirs: Option<Move>) {}

    /// Takes the place of `observe`, with a move for each seat. In a game with secrets, it is also
    /// called when nobody has moved but the view has changed.
    fn observe_all(&mut self, turn: &mut Turn, moves: &[Option<Move>]) {
        if moves.iter().any(Option::is_some) {
            self.observe(turn, moves[turn.seat()], moves[turn.their_seat()]);
        }
    }

    /// Called when the game is over.
    fn finish(&mut self, _turn: &mut Turn, _outcome: &Outcome) {}
}

/// Exports a type that implements `Bot`. `games` is "rps", "nim,connect4" or "*".
#[macro_export]
macro_rules! arena_bot {
    ($bot:ty, $games:expr $(,)?) => {
        #[no_mangle]
        pub extern "C" fn arena_bot_entry() -> *const ::std::ffi::c_void {
            use $crate::arena::export as arena_export;
            const ARENA_TEXTS: &[u8; arena_export::text_size::<$bot>($games)] =
                &arena_export::texts::<$bot, { arena_export::text_size::<$bot>($games) }>($games);
            const ARENA_COUNT: usize = <$bot as $crate::arena::Bot>::PARAMETERS.len();
            const ARENA_PARAMETERS: &[$crate::arena::abi::Parameter; ARENA_COUNT] =
                &arena_export::parameters::<$bot, ARENA_COUNT>(ARENA_TEXTS);
            const ARENA_TABLE: &$crate::arena::abi::Bot =
                &arena_export::table::<$bot>(ARENA_TEXTS, ARENA_PARAMETERS);
            arena_export::enter(ARENA_TABLE)
        }
    };
}

/// Marks a copy of a game's C structure, for `Turn::view_as`.
///
/// # Safety
/// The type must be `#[repr(C)]`, and hold nothing but numbers, and arrays and such structures.
pub unsafe trait View {}

/// All that one seat of one game may know.
pub struct Turn<'call> {
    raw: *mut abi::Turn,
    call: PhantomData<&'call abi::Turn>,
}

// Each `unsafe` below follows a pointer that <arena/bot.h> promises for at least 'call.
impl<'call> Turn<'call> {
    /// This bot's seat, from 0.
    pub fn seat(&self) -> usize {
        self.fields().seat as usize
    }

    pub fn seats(&self) -> usize {
        self.fields().seats as usize
    }

    /// The next seat: with two seats, the opponent's.
    pub fn their_seat(&self) -> usize {
        (self.seat() + 1) % self.seats()
    }

    /// How many of this bot's moves have taken effect, those of a random opening included.
    pub fn moves_made(&self) -> usize {
        self.history(self.seat()).count as usize
    }

    /// This bot's move, `back` moves before its latest. At least the latest 65,536 are kept.
    pub fn my_move(&self, back: usize) -> Option<Move> {
        self.move_of(self.seat(), back)
    }

    pub fn their_move(&self, back: usize) -> Option<Move> {
        self.move_of(self.their_seat(), back)
    }

    /// Any seat's move, `back` moves before its latest.
    pub fn move_of(&self, seat: usize, back: usize) -> Option<Move> {
        if seat >= self.seats() {
            return None;
        }
        let history = self.history(seat);
        let back = i64::try_from(back).ok()?;
        if back >= history.count || back > history.mask {
            return None;
        }
        let offset = ((history.count - 1 - back) & history.mask) * i64::from(history.stride);
        unsafe {
            let at = history.moves.add(offset as usize);
            Some(if history.width == 1 { Move::from(*at) } else { *at.cast() })
        }
    }

    /// In `choose`: the legal moves in ascending order. There is at least one.
    pub fn legal(&self) -> &'call [Move] {
        unsafe { items(self.fields().legal, self.fields().legal_count) }
    }

    /// In `choose`: a square of the board, with row 0 at the top. It is empty and nobody's if it
    /// is off the board, or if the game shows none.
    pub fn cell(&self, row: i32, column: i32) -> Cell {
        match self.rules() {
            Some(rules) => unsafe { rules.cell(self.fields().view, row, column) },
            None => Cell::empty(),
        }
    }

    /// In `choose`, in a game of open information: a copy of the position, to search from.
    pub fn position(&self) -> Option<Position> {
        let rules = self.rules()?;
        let (view, size) = (self.fields().view, self.fields().view_size as usize);
        let mut state = vec![Block([0; 16]); size / size_of::<Block>() + 1];
        unsafe { view.copy_to_nonoverlapping(state.as_mut_ptr().cast(), size) };
        Some(Position { rules, state })
    }

    /// The bytes that the game shows to this seat, if any. <arena/bot.h> says when it does.
    pub fn view(&self) -> &'call [u8] {
        unsafe { items(self.fields().view, self.fields().view_size) }
    }

    /// The view as a structure. Panics if there is none, or if its size is not the game's.
    #[track_caller]
    pub fn view_as<T: View>(&self) -> &'call T {
        let bytes = self.view();
        assert!(!bytes.is_empty(), "the game shows no view at this point");
        assert!(bytes.len() == size_of::<T>(), "this type of view is not the game's");
        assert!(std::mem::align_of::<T>() <= 16, "a view is aligned to 16 bytes at most");
        unsafe { &*bytes.as_ptr().cast() }
    }

    /// In `give_orders`: a random legal list.
    #[track_caller]
    pub fn random_orders(&mut self) -> Vec<Move> {
        let room = self.max_orders();
        assert!(room > 0 && !self.view().is_empty(), "there are no orders to give at this point");
        let mut orders = vec![0; room as usize];
        let (view, seat) = (self.fields().view, self.fields().seat);
        let count = unsafe {
            let draw = (*self.raw.cast::<abi::TurnWithOrders>()).random_orders;
            draw(view, seat, self.random(), orders.as_mut_ptr(), room)
        };
        orders.truncate(count as usize);
        orders
    }

    /// This seat's own random stream, seeded for this game.
    pub fn random(&mut self) -> &mut Random {
        unsafe { &mut (*self.raw).random }
    }

    /// In `choose`: one of the legal moves, each as likely.
    #[track_caller]
    pub fn random_move(&mut self) -> Move {
        let legal = self.legal();
        *self.random().pick(legal)
    }

    /// The game's name.
    pub fn game(&self) -> &'call str {
        unsafe { text_at(self.fields().game) }
    }

    pub fn game_settings(&self) -> Settings<'call> {
        unsafe { Settings::at(self.fields().game_settings) }
    }

    /// The values of `Bot::PARAMETERS`.
    pub fn settings(&self) -> Settings<'call> {
        unsafe { Settings::at(self.fields().settings) }
    }

    /// Every move of this game is below it.
    pub fn move_count(&self) -> i32 {
        unsafe { (*self.fields().shape).move_count }
    }

    /// The CPU time that is left for this move, within the game's limit too. A little is kept back,
    /// so a bot that answers as soon as this is zero is in time.
    pub fn time_left(&self) -> Duration {
        self.time(|clock| unsafe { (clock.time_left)(self.raw) })
    }

    /// The limit for a move.
    pub fn move_time(&self) -> Duration {
        self.time(|clock| clock.move_time)
    }

    /// The limit for `Bot::new` and the first move together.
    pub fn first_move_time(&self) -> Duration {
        self.time(|clock| clock.first_move_time)
    }

    /// The limit for the whole game.
    pub fn game_time(&self) -> Duration {
        self.time(|clock| clock.game_time)
    }

    /// The positions or playouts that a house bot tries for a move.
    pub fn work_budget(&self) -> i64 {
        self.fields().work_budget
    }

    /// Whether somebody reads what the bot prints, as with --log. Moves must not depend on it.
    pub fn is_logged(&self) -> bool {
        unsafe { !(self.fields().extension)(self.raw, b"log/1\0".as_ptr().cast()).is_null() }
    }

    /// For `new` to say that the bot cannot play with these settings. It is then called no more.
    pub fn refuse(&mut self, why: &str) {
        unsafe { give_up(self.raw, abi::BAD_SETTINGS, why) }
    }

    fn fields(&self) -> &abi::Turn {
        unsafe { &*self.raw }
    }

    fn max_orders(&self) -> i32 {
        let shape = self.fields().shape;
        if (unsafe { (*shape).size } as usize) < size_of::<abi::ShapeWithOrders>() {
            return 0;
        }
        unsafe { (*shape.cast::<abi::ShapeWithOrders>()).max_orders }
    }

    // An older host has no clock, and gives zero.
    fn time(&self, microseconds: impl FnOnce(&abi::Clock) -> i64) -> Duration {
        if (self.fields().size as usize) < size_of::<abi::TurnWithClock>() {
            return Duration::ZERO;
        }
        let clock = unsafe { &*(*self.raw.cast::<abi::TurnWithClock>()).clock };
        Duration::from_micros(microseconds(clock) as u64)
    }

    fn history(&self, seat: usize) -> &abi::History {
        unsafe { &*self.fields().history.add(seat) }
    }

    fn rules(&self) -> Option<Rules> {
        let turn = self.fields();
        let game = unsafe { turn.rules.as_ref() }.filter(|_| !turn.view.is_null())?;
        Some(Rules { calls: game.calls, shape: unsafe { *turn.shape } })
    }
}

/// How a game ended.
pub struct Outcome {
    /// For this bot: 1 for a win, 0 for a draw, -1 for a loss.
    pub result: i32,
    pub my_score: Score,
    /// The best of the other seats' scores.
    pub their_score: Score,
}

/// The generator of <arena/random.h>: it gives the same numbers as in C and C++.
#[repr(C)]
pub struct Random {
    words: [u64; 4],
}

impl Random {
    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.words;
        let (c, d) = (c ^ a, d ^ b);
        self.words = [a ^ d, b ^ c, c ^ (b << 17), d.rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// A number from 0 to `bound` - 1, each as likely. A bound under 1 gives 0 and draws nothing.
    pub fn below(&mut self, bound: i32) -> i32 {
        if bound < 1 {
            return 0;
        }
        let range = bound as u32;
        loop {
            let scaled = (self.bits() >> 32) * u64::from(range);
            let fraction = scaled as u32;
            if fraction >= range || fraction >= range.wrapping_neg() % range {
                return (scaled >> 32) as i32;
            }
        }
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of the items, each as likely. Panics if there is none.
    #[track_caller]
    pub fn pick<'items, Item>(&mut self, items: &'items [Item]) -> &'items Item {
        assert!(!items.is_empty(), "there is nothing to pick from");
        &items[self.below(items.len().try_into().unwrap_or(i32::MAX)) as usize]
    }
}

/// A parameter of a bot: `Parameter::integer("lag", "1", "how far to look back").between(1., 9.)`.
/// The default is written as a user would type it.
#[derive(Clone, Copy)]
pub struct Parameter {
    kind: u32,
    texts: [&'static str; 3],
    minimum: f64,
    maximum: f64,
}

impl Parameter {
    pub const fn integer(name: &'static str, default: &'static str, about: &'static str) -> Self {
        Self::of_kind(abi::INTEGER, [name, default, about])
    }

    pub const fn real(name: &'static str, default: &'static str, about: &'static str) -> Self {
        Self::of_kind(abi::REAL, [name, default, about])
    }

    pub const fn boolean(name: &'static str, default: &'static str, about: &'static str) -> Self {
        Self::of_kind(abi::BOOLEAN, [name, default, about])
    }

    pub const fn text(name: &'static str, default: &'static str, about: &'static str) -> Self {
        Self::of_kind(abi::TEXT, [name, default, about])
    }

    /// Typed as a move's name or number, and read with `Settings::integer`.
    pub const fn a_move(name: &'static str, default: &'static str, about: &'static str) -> Self {
        Self::of_kind(abi::MOVE, [name, default, about])
    }

    /// Makes it a list of such numbers or moves, typed as 5-3-2.
    pub const fn list(self) -> Self {
        Self { kind: self.kind | abi::LIST, ..self }
    }

    pub const fn between(self, minimum: f64, maximum: f64) -> Self {
        Self { minimum, maximum, ..self }
    }

    const fn of_kind(kind: u32, texts: [&'static str; 3]) -> Self {
        Self { kind, texts, minimum: 0.0, maximum: 0.0 }
    }
}

/// The values of a bot's or a game's parameters. An unknown name reads as zero or empty.
#[derive(Clone, Copy)]
pub struct Settings<'call> {
    values: &'call [abi::Value],
}

impl<'call> Settings<'call> {
    /// An integer or a move.
    pub fn integer(&self, name: &str) -> i64 {
        self.real(name) as i64
    }

    pub fn real(&self, name: &str) -> f64 {
        self.list(name).first().copied().unwrap_or(0.0)
    }

    pub fn boolean(&self, name: &str) -> bool {
        self.integer(name) != 0
    }

    pub fn text(&self, name: &str) -> &'call str {
        self.find(name).map_or("", |value| unsafe { text_at(value.text) })
    }

    pub fn list(&self, name: &str) -> &'call [f64] {
        self.find(name).map_or(&[], |value| unsafe { items(value.numbers, value.count) })
    }

    fn find(&self, name: &str) -> Option<&'call abi::Value> {
        self.values.iter().find(|value| unsafe { text_at(value.name) } == name)
    }

    unsafe fn at(settings: *const abi::Settings) -> Self {
        Self { values: items((*settings).values, (*settings).count) }
    }
}

/// One square of a position that is drawn as a grid.
#[derive(Clone, Copy)]
pub struct Cell(abi::Cell);

impl Cell {
    /// Whose it is.
    pub fn seat(&self) -> Option<usize> {
        self.0.seat.try_into().ok()
    }

    /// A number that it holds, such as the coins in a pile.
    pub fn value(&self) -> i64 {
        self.0.value
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.0.text.split(|&byte| byte == 0).next().unwrap_or(&[]))
    }

    fn empty() -> Self {
        Self(abi::Cell { size: size_of::<abi::Cell>() as u32, seat: -1, value: 0, text: [0; 32] })
    }
}

/// Who acts in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToAct {
    Seat(usize),
    /// More than one seat, at once.
    Several,
    Chance,
    /// The game is over.
    Nobody,
}

/// A position with the game's real rules. Clone it to try a move.
#[derive(Clone)]
pub struct Position {
    rules: Rules,
    state: Vec<Block>,
}

// The rules trust their caller, so each call is first checked against <arena/game.h>.
impl Position {
    pub fn to_act(&self) -> ToAct {
        match self.actors() {
            0 => ToAct::Nobody,
            abi::CHANCE => ToAct::Chance,
            seats if seats.is_power_of_two() => ToAct::Seat(seats.trailing_zeros() as usize),
            _ => ToAct::Several,
        }
    }

    /// A seat's legal moves in ascending order; none unless it is to act.
    pub fn legal(&self, seat: usize) -> Vec<Move> {
        if seat >= self.seats() || self.actors() & (1 << seat) == 0 {
            return Vec::new();
        }
        let mut moves = vec![0; self.rules.shape.move_count as usize];
        let list = self.rules.calls.legal_moves.expect("a game of orders lists no moves");
        let count = unsafe { list(self.bytes(), seat as i32, moves.as_mut_ptr()) };
        moves.truncate(count as usize);
        moves
    }

    /// Plays a turn, given a move for each seat that is to act, in the seats' order:
    /// `position.play(&[column])`. Panics unless they are legal.
    #[track_caller]
    pub fn play(&mut self, moves: &[Move]) {
        let actors = self.actors() & !abi::CHANCE;
        let (wanted, given) = (actors.count_ones() as usize, moves.len());
        assert!(wanted > 0, "no seat is to act");
        assert!(wanted == given, "this turn takes {wanted} move(s), not {given}");
        let mut by_seat = [abi::NO_MOVE; abi::MAX_SEATS];
        let seats = (0..self.seats()).filter(|seat| actors & (1 << seat) != 0);
        for (seat, &chosen) in seats.zip(moves) {
            assert!(self.legal(seat).contains(&chosen), "move {chosen} is not legal");
            by_seat[seat] = chosen;
        }
        let apply = self.rules.calls.apply.expect("a game of orders takes no single moves");
        unsafe { apply(self.state.as_mut_ptr().cast(), by_seat.as_mut_ptr()) };
    }

    /// The weight of each outcome of chance; none unless chance is to act.
    pub fn chance_weights(&self) -> Vec<u64> {
        let mut weights = Vec::new();
        if let (abi::CHANCE, Some(weigh)) = (self.actors(), self.rules.calls.chance_weights) {
            weights.resize(self.rules.shape.chance_count as usize, 0);
            unsafe { weigh(self.bytes(), weights.as_mut_ptr()) };
        }
        weights
    }

    /// Plays an outcome of chance. Panics unless its weight is above 0.
    #[track_caller]
    pub fn play_chance(&mut self, outcome: usize) {
        let possible = matches!(self.chance_weights().get(outcome), Some(1..));
        assert!(possible, "outcome {outcome} of chance cannot happen now");
        let mut moves = [abi::NO_MOVE; abi::MAX_SEATS];
        if let Some(apply) = self.rules.calls.apply_chance {
            unsafe { apply(self.state.as_mut_ptr().cast(), outcome as i32, moves.as_mut_ptr()) };
        }
    }

    /// A seat's score so far. The higher one wins.
    #[track_caller]
    pub fn score(&self, seat: usize) -> Score {
        let mut scores = [0; abi::MAX_SEATS];
        unsafe { (self.rules.calls.scores)(self.bytes(), scores.as_mut_ptr()) };
        scores[..self.seats()][seat]
    }

    /// As `Turn::cell`.
    pub fn cell(&self, row: i32, column: i32) -> Cell {
        unsafe { self.rules.cell(self.bytes(), row, column) }
    }

    fn bytes(&self) -> *const u8 {
        self.state.as_ptr().cast()
    }

    fn seats(&self) -> usize {
        self.rules.shape.seats as usize
    }

    fn actors(&self) -> u32 {
        unsafe { (self.rules.calls.to_act)(self.bytes()) }
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Block([u8; 16]);

// Copies, so that a position may outlive the turn that it came from.
#[derive(Clone, Copy)]
struct Rules {
    calls: abi::GameCalls,
    shape: abi::Shape,
}

impl Rules {
    unsafe fn cell(&self, state: *const u8, row: i32, column: i32) -> Cell {
        let mut cell = Cell::empty();
        let shape = &self.shape;
        if (0..shape.grid_rows).contains(&row) && (0..shape.grid_columns).contains(&column) {
            if let Some(fill) = self.calls.cell {
                fill(state, row, column, &mut cell.0);
            }
        }
        cell
    }
}

unsafe fn items<'a, Item>(first: *const Item, count: impl TryInto<usize>) -> &'a [Item] {
    match count.try_into() {
        Ok(count) if !first.is_null() => std::slice::from_raw_parts(first, count),
        _ => &[],
    }
}

unsafe fn text_at<'a>(text: *const c_char) -> &'a str {
    CStr::from_ptr(text).to_str().unwrap_or("")
}

unsafe fn give_up(turn: *mut abi::Turn, why: u32, detail: &str) {
    let detail = detail.replace('\0', "\\0") + "\0";
    ((*turn).give_up)(turn, why, detail.as_ptr().cast());
}

/// For `arena_bot!` alone: it may change in any release.
#[doc(hidden)]
pub mod export {
    use super::{abi, give_up, items, Bot, Move, Outcome, Turn};
    use std::ffi::c_void;
    use std::io::Write;
    use std::marker::PhantomData;
    use std::mem::{align_of, size_of};
    use std::os::raw::c_char;
    use std::{cell, panic, ptr};

    // The table is made while compiling, so that loading allocates nothing. Its texts lie in one
    // array, each followed by a NUL: the games, the summary, and three for each parameter.
    const fn text_of<B: Bot>(games: &'static str, index: usize) -> Option<&'static [u8]> {
        Some(match index {
            0 => games.as_bytes(),
            1 => B::SUMMARY.as_bytes(),
            _ if index - 2 >= 3 * B::PARAMETERS.len() => return None,
            _ => B::PARAMETERS[(index - 2) / 3].texts[(index - 2) % 3].as_bytes(),
        })
    }

    pub const fn text_size<B: Bot>(games: &'static str) -> usize {
        let (mut index, mut size) = (0, 0);
        while let Some(text) = text_of::<B>(games, index) {
            size += text.len() + 1;
            index += 1;
        }
        size
    }

    pub const fn texts<B: Bot, const SIZE: usize>(games: &'static str) -> [u8; SIZE] {
        let (mut all, mut index, mut start) = ([0; SIZE], 0, 0);
        while let Some(text) = text_of::<B>(games, index) {
            let mut at = 0;
            while at < text.len() {
                assert!(text[at] != 0, "the texts of a bot may hold no NUL");
                all[start + at] = text[at];
                at += 1;
            }
            start += text.len() + 1;
            index += 1;
        }
        all
    }

    const fn nth_text(mut texts: &'static [u8], mut index: usize) -> *const c_char {
        while let (1.., [first, rest @ ..]) = (index, texts) {
            index -= (*first == 0) as usize;
            texts = rest;
        }
        texts.as_ptr().cast()
    }

    pub const fn parameters<B: Bot, const COUNT: usize>(
        texts: &'static [u8],
    ) -> [abi::Parameter; COUNT] {
        let (mut all, mut index) = ([abi::Parameter::NONE; COUNT], 0);
        while index < COUNT {
            all[index] = abi::Parameter {
                name: nth_text(texts, 2 + 3 * index),
                kind: B::PARAMETERS[index].kind,
                fallback: nth_text(texts, 3 + 3 * index),
                summary: nth_text(texts, 4 + 3 * index),
                minimum: B::PARAMETERS[index].minimum,
                maximum: B::PARAMETERS[index].maximum,
            };
            index += 1;
        }
        all
    }

    pub const fn table<B: Bot>(
        texts: &'static [u8],
        parameters: &'static [abi::Parameter],
    ) -> abi::Bot {
        assert!(align_of::<B>() <= 64, "a bot may be aligned to 64 bytes at most");
        abi::Bot {
            prefix: [abi::BOT_MAGIC, abi::MAJOR, size_of::<abi::Bot>() as u32, 0],
            games: nth_text(texts, 0),
            state_size: size_of::<Seated<B>>() as u64,
            choose: if B::GIVES_ORDERS { None } else { Some(choose::<B>) },
            observe: observe::<B>,
            create: create::<B>,
            finish: finish::<B>,
            destroy: destroy::<B>,
            summary: nth_text(texts, 1),
            parameters: parameters.as_ptr(),
            parameter_count: parameters.len() as i32,
            extension: None,
            max_seats: B::MAX_SEATS as i32,
            flags: abi::OBSERVES_VIEW,
            give_orders: if B::GIVES_ORDERS { Some(give_orders::<B>) } else { None },
        }
    }

    thread_local! {
        // The turn of the call that is under way, until it has given up.
        static CALLER: cell::Cell<*mut abi::Turn> = const { cell::Cell::new(ptr::null_mut()) };
    }

    // A panic gives up from the hook, before any unwinding: there the host can still trace the
    // stack, and it works with `panic = "abort"` too.
    pub fn enter(table: &'static abi::Bot) -> *const c_void {
        panic::set_hook(Box::new(|info| {
            let payload = info.payload();
            let message = payload.downcast_ref::<&str>().copied();
            let message = message.or_else(|| payload.downcast_ref::<String>().map(|text| &**text));
            // The folders are left out: they may hold the author's name.
            let place = info.location().map_or(String::new(), |place| {
                let file = place.file().rsplit(['/', '\\']).next().unwrap_or("");
                format!(" at {file}:{}", place.line())
            });
            fail(&format!("panic{place}: {}", message.unwrap_or("no message")));
        }));
        (table as *const abi::Bot).cast()
    }

    fn fail(detail: &str) {
        let turn = CALLER.with(|caller| caller.replace(ptr::null_mut()));
        if turn.is_null() {
            eprintln!("{detail}");
        } else {
            flush_output();
            unsafe { give_up(turn, abi::FAILED, detail) };
        }
    }

    // Rust holds back a line that has no end yet.
    fn flush_output() {
        let _ = std::io::stdout().flush();
    }

    // What lies at `self`.
    struct Seated<B> {
        bot: B,
        is_logged: bool,
    }

    fn guarded<T>(raw: *mut abi::Turn, call: impl FnOnce(&mut Turn) -> T) -> Option<T> {
        CALLER.with(|caller| caller.set(raw));
        let mut turn = Turn { raw, call: PhantomData };
        let result = panic::catch_unwind(panic::AssertUnwindSafe(|| call(&mut turn)));
        if result.is_err() && !CALLER.with(cell::Cell::get).is_null() {
            fail("panic, which the bot's own hook has handled");
        }
        CALLER.with(|caller| caller.set(ptr::null_mut()));
        // Dropping what was thrown could panic again.
        result.map_err(std::mem::forget).ok()
    }

    unsafe fn with_bot<B, T>(
        state: *mut u8,
        turn: *mut abi::Turn,
        call: impl FnOnce(&mut B, &mut Turn) -> T,
    ) -> Option<T> {
        let seated = &mut *state.cast::<Seated<B>>();
        guarded(turn, |turn| {
            let result = call(&mut seated.bot, turn);
            if seated.is_logged {
                flush_output();
            }
            result
        })
    }

    unsafe extern "C" fn create<B: Bot>(state: *mut u8, turn: *mut abi::Turn) {
        guarded(turn, |turn| {
            let is_logged = turn.is_logged();
            state.cast::<Seated<B>>().write(Seated { bot: B::new(turn), is_logged });
        });
    }

    unsafe extern "C" fn choose<B: Bot>(state: *mut u8, turn: *mut abi::Turn) -> Move {
        with_bot(state, turn, B::choose).unwrap_or(abi::NO_MOVE)
    }

    unsafe extern "C" fn observe<B: Bot>(state: *mut u8, turn: *mut abi::Turn, moves: *const Move) {
        with_bot(state, turn, |bot: &mut B, turn| {
            let (mut seen, seats) = ([None; abi::MAX_SEATS], turn.seats());
            for (shown, &made) in seen.iter_mut().zip(items(moves, seats)) {
                *shown = Some(made).filter(|_| made != abi::NO_MOVE);
            }
            bot.observe_all(turn, &seen[..seats]);
        });
    }

    unsafe extern "C" fn give_orders<B: Bot>(
        state: *mut u8,
        turn: *mut abi::Turn,
        room: *mut Move,
    ) -> i32 {
        let write = |bot: &mut B, turn: &mut Turn| {
            let orders = bot.give_orders(turn);
            // The host reports a list that is too long by its length alone.
            let count = orders.len().try_into().unwrap_or(i32::MAX);
            if count <= turn.max_orders() {
                orders.as_ptr().copy_to_nonoverlapping(room, orders.len());
            }
            count
        };
        with_bot(state, turn, write).unwrap_or(0)
    }

    unsafe extern "C" fn finish<B: Bot>(
        state: *mut u8,
        turn: *mut abi::Turn,
        outcome: *const abi::Outcome,
    ) {
        with_bot(state, turn, |bot: &mut B, turn| {
            let scores = items((*outcome).scores, turn.fields().seats);
            let others = (0..scores.len()).filter(|&seat| seat != turn.seat());
            let their_score = others.map(|seat| scores[seat]).max().unwrap_or(0);
            let my_score = scores[turn.seat()];
            bot.finish(turn, &Outcome { result: (*outcome).result, my_score, their_score });
        });
    }

    unsafe extern "C" fn destroy<B: Bot>(state: *mut u8, turn: *mut abi::Turn) {
        guarded(turn, |_| state.cast::<Seated<B>>().drop_in_place());
    }
}

/// The structures of the C headers, which say what each field means. Not for bots to use.
#[doc(hidden)]
pub mod abi {
    use super::{Move, Random, Score};
    use std::ffi::c_void;
    use std::os::raw::c_char;
    use std::ptr::null;

    pub const MAJOR: u32 = 1;
    pub const BOT_MAGIC: u32 = 0x544F_4241;
    pub const NO_MOVE: Move = -1;
    pub const CHANCE: u32 = 1 << 31;
    pub const MAX_SEATS: usize = 8;
    pub const OBSERVES_VIEW: u32 = 1;
    pub const FAILED: u32 = 0;
    pub const BAD_SETTINGS: u32 = 2;
    pub const INTEGER: u32 = 1;
    pub const REAL: u32 = 2;
    pub const BOOLEAN: u32 = 3;
    pub const TEXT: u32 = 4;
    pub const MOVE: u32 = 5;
    pub const LIST: u32 = 256;

    #[repr(C)]
    pub struct Parameter {
        pub name: *const c_char,
        pub kind: u32,
        pub fallback: *const c_char,
        pub summary: *const c_char,
        pub minimum: f64,
        pub maximum: f64,
    }

    impl Parameter {
        pub const NONE: Self = Self {
            name: null(),
            kind: 0,
            fallback: null(),
            summary: null(),
            minimum: 0.,
            maximum: 0.,
        };
    }

    #[repr(C)]
    pub struct Value {
        pub name: *const c_char,
        pub text: *const c_char,
        pub numbers: *const f64,
        pub count: i32,
    }

    #[repr(C)]
    pub struct Settings {
        pub size: u32,
        pub count: i32,
        pub values: *const Value,
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct Shape {
        pub size: u32,
        pub seats: i32,
        pub state_size: u64,
        pub view_size: u64,
        pub max_turns: i64,
        pub move_count: i32,
        pub chance_count: i32,
        pub grid_rows: i32,
        pub grid_columns: i32,
    }

    #[repr(C)]
    pub struct ShapeWithOrders {
        pub shape: Shape,
        pub max_orders: i32,
        pub order_size: i32,
        pub picture_width: i32,
        pub picture_height: i32,
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct Cell {
        pub size: u32,
        pub seat: i32,
        pub value: i64,
        pub text: [u8; 32],
    }

    #[repr(C)]
    pub struct Game {
        pub prefix: [u32; 4],
        pub name: *const c_char,
        pub summary: *const c_char,
        pub rules_version: u32,
        pub ranking: u32,
        pub flags: u32,
        pub parameters: *const Parameter,
        pub parameter_count: i32,
        pub calls: GameCalls,
    }

    type Unused = Option<unsafe extern "C" fn()>;

    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct GameCalls {
        pub measure: Unused,
        pub start: Unused,
        pub to_act: unsafe extern "C" fn(*const u8) -> u32,
        pub legal_moves: Option<unsafe extern "C" fn(*const u8, i32, *mut Move) -> i32>,
        pub apply: Option<unsafe extern "C" fn(*mut u8, *mut Move) -> u32>,
        pub scores: unsafe extern "C" fn(*const u8, *mut Score),
        pub forfeit: Unused,
        pub chance_weights: Option<unsafe extern "C" fn(*const u8, *mut u64)>,
        pub apply_chance: Option<unsafe extern "C" fn(*mut u8, i32, *mut Move) -> u32>,
        pub view: Unused,
        pub move_name: Unused,
        pub describe: Unused,
        pub cell: Option<unsafe extern "C" fn(*const u8, i32, i32, *mut Cell)>,
        pub extension: Unused,
    }

    #[repr(C)]
    pub struct History {
        pub moves: *const u8,
        pub count: i64,
        pub mask: i64,
        pub stride: i32,
        pub width: i32,
    }

    #[repr(C)]
    pub struct Outcome {
        pub size: u32,
        pub result: i32,
        pub scores: *const Score,
    }

    #[repr(C)]
    pub struct Turn {
        pub size: u32,
        pub seat: i32,
        pub seats: i32,
        pub legal_count: i32,
        pub legal: *const Move,
        pub history: *const History,
        pub random: Random,
        pub work_budget: i64,
        pub game: *const c_char,
        pub game_settings: *const Settings,
        pub settings: *const Settings,
        pub shape: *const Shape,
        pub rules: *const Game,
        pub view: *const u8,
        pub view_size: u64,
        pub give_up: unsafe extern "C" fn(*mut Turn, u32, *const c_char),
        pub extension: unsafe extern "C" fn(*mut Turn, *const c_char) -> *const c_void,
    }

    #[repr(C)]
    pub struct Clock {
        pub size: u32,
        pub move_time: i64,
        pub first_move_time: i64,
        pub game_time: i64,
        pub time_left: unsafe extern "C" fn(*mut Turn) -> i64,
    }

    #[repr(C)]
    pub struct TurnWithClock {
        pub turn: Turn,
        pub clock: *const Clock,
    }

    #[repr(C)]
    pub struct TurnWithOrders {
        pub turn: TurnWithClock,
        pub random_orders: unsafe extern "C" fn(*const u8, i32, *mut Random, *mut Move, i32) -> i32,
    }

    #[repr(C)]
    pub struct Bot {
        pub prefix: [u32; 4],
        pub games: *const c_char,
        pub state_size: u64,
        pub choose: Option<unsafe extern "C" fn(*mut u8, *mut Turn) -> Move>,
        pub observe: unsafe extern "C" fn(*mut u8, *mut Turn, *const Move),
        pub create: unsafe extern "C" fn(*mut u8, *mut Turn),
        pub finish: unsafe extern "C" fn(*mut u8, *mut Turn, *const Outcome),
        pub destroy: unsafe extern "C" fn(*mut u8, *mut Turn),
        pub summary: *const c_char,
        pub parameters: *const Parameter,
        pub parameter_count: i32,
        pub extension: Unused,
        pub max_seats: i32,
        pub flags: u32,
        pub give_orders: Option<unsafe extern "C" fn(*mut u8, *mut Turn, *mut Move) -> i32>,
    }
}
