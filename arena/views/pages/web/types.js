// The data that the program writes for pages. It is private: program and pages change together.

/**
 * @typedef {object} Tally
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} forfeits these also count as losses
 * @property {number} score
 * @property {number} [beaten] with more than two seats: the opponents that it finished ahead of
 */

/**
 * Only a Swiss has points. `average` is the score or the share of wins for a game, and ranks an unfinished stage.
 * @typedef {Tally & {name: string, rank: number, points?: number, opponents_points?: number, average?: number}} Place
 */

/**
 * A rating and a rank, with their 95% intervals.
 * @typedef {object} Estimate
 * @property {number} rating in Elo, or the mean score per game
 * @property {number} rating_low
 * @property {number} rating_high
 * @property {number} best_rank
 * @property {number} worst_rank
 */

/** @typedef {Place & Estimate} Standing */

/**
 * A meeting in a knockout or a Swiss.
 * @typedef {object} Tie
 * @property {(Tally & {name: string, seed: number})[]} bots has only one item for a bye
 * @property {number | null} winner an index in `bots`
 * @property {number} going_on in a knockout of groups: how many of `bots` are through
 * @property {number} tiebreak_games
 */

/**
 * @typedef {object} Stage
 * @property {'round-robin' | 'knockout' | 'swiss' | 'gauntlet'} format
 * @property {string} title
 * @property {number} games per match
 * @property {boolean} finished
 * @property {Place[]} standings empty if it is the contest's only stage
 * @property {Tie[][]} rounds a knockout's or a Swiss's rounds that have begun
 * @property {string[]} round_titles of all of a knockout's rounds
 * @property {number} first_round the number of rounds[0]; above 1 only for a huge Swiss
 */

/**
 * The result of board_json().
 * @typedef {object} Board
 * @property {string} name may be empty
 * @property {string} game
 * @property {string[]} settings such as "rounds=1000"
 * @property {number} seats
 * @property {boolean} by_score false if the entrants are ranked by wins
 * @property {boolean} ranks_by_rating false if a bracket or a cut decides; ratings are then not shown
 * @property {'so far' | 'expected'} [averages] what the places' averages are, if they have any
 * @property {boolean} is_match
 * @property {string | null} shard such as "1/4"
 * @property {number} games
 * @property {number} missing the unplayed games of the current round
 * @property {number} timeouts
 * @property {number} repeating_pairs
 * @property {string} digest
 * @property {{value: number, low: number, high: number}} first_seat its share of the wins
 * @property {Standing[]} standings
 * @property {Stage[]} stages those that have begun
 * @property {{name: string, verdict: string}[]} rejected
 * @property {string[]} nondeterministic
 * @property {string[]} timed
 * @property {string[]} withdrawn
 */

/**
 * What a turn changed. `moves`, `choices` and `gains` have one item for each seat. A secret move is empty.
 * @typedef {object} Step
 * @property {(string | null)[]} moves those that took effect
 * @property {(string | null)[]} [choices] what the bots chose, if chance changed or made a move
 * @property {number[]} gains the changes in score
 * @property {[square: number, seat: number, text: string, added: number][]} squares
 * @property {string} [frame] how the picture changes; see frames.js
 * @property {string} [text] the position, in a game without a picture or a grid
 */

/**
 * A figure without its place and id. The fields are those of arena_figure.
 * @typedef {[
 *   kind: number, width: number, height: number, size: number, outline: number, colour: number,
 *   transparency: number, text: string,
 * ]} Look
 */

/** @typedef {{width: number, height: number, looks: Look[]}} Picture */

/**
 * The different steps of all replays, each listed once.
 * @typedef {object} Book
 * @property {number} rows the grid's rows, or 0 without a grid
 * @property {number} columns
 * @property {string[]} [column_names] if a move is a column
 * @property {Picture} [picture] if the game draws its own frames
 * @property {boolean} has_rounds
 * @property {boolean} hides_scores until the end
 * @property {boolean} hides_secrets
 * @property {Step[]} steps
 */

/**
 * One game's steps, as `count` indices into the book, of `bits` bits each. The first step draws the
 * first position. If the game has `count` turns or more, the replay is cut short.
 * @typedef {[turns: number, count: number, bits: number, base64: string]} Track
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} score
 * @property {number} result 1, 0 or -1
 * @property {string | null} forfeit its verdict
 */

/** @typedef {{seats: Seat[], book: Book, track: Track}} Replay The result of replay_json(). */

/**
 * @typedef {object} HeatMapData
 * @property {string[]} rows a letter for each opponent, or a number n for n opponents that were not met
 * @property {string} letters
 * @property {number[]} levels for each letter: the share of wins, or the score per game
 */

/**
 * `rounds` and `streaks` each have three numbers: won, drawn and lost.
 * @typedef {[
 *   tally: number[], microseconds: number, rounds: number[], streaks: number[],
 *   moves: [move: number, count: number][], otherMoves: number,
 * ]} PackedStats
 */

/**
 * Each game's outcome is the letter 'a' + firstSide + 2 * result0 + 6 * result1. A side's result is
 * 0 for a loss, 1 for a draw and 2 for a win. With more than two seats, that is against the other
 * side, and a track is given by its number in `table_replays`, from 1.
 * @typedef {[
 *   rows: number[], stats: PackedStats[], outcomes: string, scores: number[],
 *   forfeits: [game: number, side: number, verdict: string][],
 *   rounds: [firstGame: number, stage: number, round: number][], tracks: (Track | number | null)[],
 * ]} PackedMatch
 */

/**
 * @typedef {object} Evolution
 * @property {[name: string, shares: number[]][]} leaders each has its share in each generation, from 0
 * @property {number} others how many entrants are not among them
 */

/** @typedef {{ecological: Evolution, moran: Evolution, population: number, runs: number}} Populations */

/**
 * @typedef {object} PackedReport
 * @property {Populations | null} populations only if every entrant has met all, and its twin
 * @property {Board} board
 * @property {HeatMapData} heat
 * @property {[name: string, stats: PackedStats][]} entrants the standings, then the unranked
 * @property {PackedMatch[]} matches
 * @property {[move: number, name: string][]} move_names
 * @property {Book | null} book null if the game's code was not run
 * @property {{seats: Seat[], track: Track}[]} table_replays
 * @property {number} recorded_games
 * @property {number} matches_left_out
 * @property {boolean} pseudonyms
 * @property {number} game_time the limit, in seconds
 */

/**
 * @typedef {object} OwnGame
 * @property {Seat[]} seats
 * @property {number} seat the entrant's own
 * @property {'verified' | 'unconfirmed' | 'failed'} proof
 * @property {string | null} fault why the entrant forfeited
 * @property {Track | null} track
 */

/** @typedef {{opponents: string[], tally: Tally, games: OwnGame[]}} OwnMatch */

/**
 * The data of own_games_page().
 * @typedef {object} OwnGames
 * @property {string} entry
 * @property {string} contest may be empty
 * @property {string} game
 * @property {boolean} has_passed
 * @property {number} failed
 * @property {number} unconfirmed
 * @property {number} missing
 * @property {OwnMatch[]} matches
 * @property {Book[]} books by the entrant's seat
 */

export {};
