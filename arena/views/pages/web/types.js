// The data that the program writes for pages. It is private: program and pages change together.

/**
 * @typedef {object} Tally
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} forfeits among the losses
 * @property {number} score
 */

/** @typedef {Tally & {name: string, rank: number, points?: number}} Place `points` in a Swiss */

/**
 * Intervals are at 95%.
 * @typedef {object} Certainty
 * @property {number} rating in Elo, or the mean score a game
 * @property {number} rating_low
 * @property {number} rating_high
 * @property {number} best_rank
 * @property {number} worst_rank
 */

/** @typedef {Place & Certainty} Standing */

/**
 * A meeting in a knockout or a Swiss.
 * @typedef {object} Tie
 * @property {(Tally & {name: string, seed: number})[]} bots one alone has a bye
 * @property {number | null} winner an index in `bots`
 * @property {number} tiebreak_games
 */

/**
 * @typedef {object} Stage
 * @property {'round-robin' | 'knockout' | 'swiss' | 'gauntlet'} format
 * @property {string} title
 * @property {number} games of a match
 * @property {boolean} finished
 * @property {Place[]} standings empty if it is the contest's only stage
 * @property {Tie[][]} rounds those that have begun, of a knockout or a Swiss
 * @property {number} first_round the number of rounds[0]; above 1 only for a huge Swiss
 */

/**
 * From board_json().
 * @typedef {object} Board
 * @property {string} name may be empty
 * @property {string} game
 * @property {string[]} settings such as "rounds=1000"
 * @property {boolean} by_score or else ranked by wins
 * @property {boolean} ranks_by_rating or else a bracket or a cut decides, and ratings are not shown
 * @property {boolean} is_match
 * @property {string | null} shard such as "1/4"
 * @property {number} games
 * @property {number} missing games of the round that is under way
 * @property {number} timeouts
 * @property {number} repeating_pairs
 * @property {string} digest
 * @property {{value: number, low: number, high: number}} first_seat its share of the wins
 * @property {Standing[]} standings
 * @property {Stage[]} stages those that have begun
 * @property {{name: string, verdict: string}[]} rejected
 * @property {string[]} nondeterministic
 * @property {string[]} withdrawn
 */

/**
 * What a turn changed. Pairs are by seat.
 * @typedef {object} Step
 * @property {(string | null)[]} moves those that took effect
 * @property {(string | null)[]} [choices] if chance changed or made a move
 * @property {number[]} gains in score
 * @property {[square: number, seat: number, text: string, added: number][]} squares
 * @property {string} [text] the position, in a game without a grid
 */

/**
 * @typedef {object} Book
 * @property {number} rows of the grid, or 0
 * @property {number} columns
 * @property {boolean} has_rounds
 * @property {Step[]} steps
 */

/**
 * A game as `count` numbers of steps, in so many bits each. The first step draws the first
 * position. If the game has `count` turns or more, the replay is cut short.
 * @typedef {[turns: number, count: number, bits: number, base64: string]} Track
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} score
 * @property {number} result 1, 0 or -1
 * @property {string | null} forfeit its verdict
 */

/** @typedef {{seats: Seat[], book: Book, track: Track}} Replay From replay_json(). */

/**
 * @typedef {object} Heat
 * @property {string[]} rows a letter for each opponent, or a number for so many that were not met
 * @property {string} letters
 * @property {number[]} levels for each letter: the share of wins, or the score a game
 */

/**
 * Triples are won, drawn and lost.
 * @typedef {[
 *   tally: number[], microseconds: number, rounds: number[], streaks: number[],
 *   moves: [move: number, count: number][], otherMoves: number,
 * ]} PackedConduct
 */

/**
 * An outcome is a letter from `a`: the side with the first seat, plus 2 and 6 times the results of
 * sides 0 and 1, counted from a loss.
 * @typedef {[
 *   lines: number[], conduct: PackedConduct[], outcomes: string, scores: number[],
 *   forfeits: [game: number, side: number, verdict: string][],
 *   rounds: [firstGame: number, stage: number, round: number][], tracks: (Track | null)[],
 * ]} PackedMatch
 */

/**
 * @typedef {object} PackedReport
 * @property {Board} board
 * @property {Heat} heat
 * @property {[name: string, conduct: PackedConduct][]} entrants the standings, then the unranked
 * @property {PackedMatch[]} matches
 * @property {[move: number, name: string][]} move_names
 * @property {Book | null} book null if the game's code was not run
 * @property {number} recorded_games
 * @property {number} matches_left_out
 * @property {boolean} pseudonyms
 * @property {number} game_time the limit, in seconds
 */

export {};
