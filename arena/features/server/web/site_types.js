// The types of the server's responses. The routes under api/ are described in docs/reference/server.md.
/** @import { Board, Replay, Tally, Tie } from './types.js' */

/** @typedef {'ladder' | 'finals'} Part */

/**
 * @typedef {object} ShowState
 * @property {'names' | 'game' | 'result' | 'summary'} scene
 * @property {string} scene_id changes whenever a scene begins
 * @property {number} position in the scene, in milliseconds at the usual speed
 * @property {number} length of the scene, or of a summary's page
 * @property {number} speed
 * @property {boolean} paused
 * @property {{round: number, index: number, count: number, names: string[], has_game: boolean, result: Tie | null} | null} match
 */

/**
 * @typedef {object} FinalsState
 * @property {number} number
 * @property {string} frozen_at
 * @property {string[]} rounds their titles
 * @property {number[]} [stages] each round's stage, from 0
 * @property {ShowState} [show]
 * @property {boolean} too_few bots had entered, so they never begin
 * @property {number} played
 * @property {number} revealed
 * @property {string[]} removed the removed teams that played in these finals
 * @property {string | null} revision null until they have begun
 */

/**
 * @typedef {object} ContestState
 * @property {string} name
 * @property {string} game
 * @property {string} game_in_kit empty for a shipped game
 * @property {string} url
 * @property {string} now
 * @property {string | null} deadline
 * @property {string | null} passed_deadline a deadline that passed while there were already finals
 * @property {boolean} joining
 * @property {string | null} code_tag changes with the join code
 * @property {boolean} play whether visitors may play house bots
 * @property {number} seats
 * @property {boolean} by_score
 * @property {number} started changes when the server starts again
 * @property {{move_time: string, first_move_time: string, game_time: string, python_time_factor: number,
 *   memory: string, upload_bytes: number}} limits
 * @property {Part} projector
 * @property {{games: number, missing: number, revision: string}} ladder
 * @property {FinalsState | null} finals
 */

/** @typedef {{bot: string, against: string, game: number}} GameName */

/** @typedef {{board: Board, spotlight: GameName[], revision: string}} BoardResponse */

/**
 * A bot's games against the opponent `name` in one round, such as "2.1": the first round of the second stage.
 * @typedef {Tally & {name: string, round?: string, title?: string, forfeit?: {verdict: string, detail: string}}} MatchRow
 */

/** @typedef {{version: string, games: {number: number, round: string, result: number, forfeit: boolean}[]}} GameList */

/**
 * @typedef {object} UploadSummary
 * @property {number} number
 * @property {string} received
 * @property {string} files
 * @property {string | null} verdict
 * @property {string | null} hash
 * @property {boolean} after_freeze
 * @property {boolean} outdated its verdict is from other rules, limits or flags
 * @property {boolean} passed_before those changed
 */

/** @typedef {UploadSummary & {detail: string, compiler_warnings: string, has_record: boolean}} UploadDetails */

/** @typedef {Tally & {rank: number, best_rank: number, worst_rank: number, entrants: number, missing: number}} LadderPlace */

/**
 * @typedef {object} TeamState
 * @property {string} name
 * @property {UploadSummary | null} in_play
 * @property {UploadSummary | null} in_finals
 * @property {UploadSummary[]} uploads
 * @property {number} delayed
 * @property {LadderPlace | null} place
 */

/** @typedef {{name: string, token: string, link: string, token_tag: string}} Credentials */

/**
 * @typedef {object} TeamRow
 * @property {string} name
 * @property {boolean} removed
 * @property {boolean} has_token
 * @property {string | null} token_tag
 * @property {number} delayed
 * @property {UploadSummary | null} in_play
 * @property {UploadSummary | null} latest
 * @property {UploadSummary | null} in_finals
 * @property {UploadSummary | null} awaited the finals wait for its verdict
 */

/** @typedef {{code: string, tag: string}} JoinCode */

/** @typedef {{teams: TeamRow[], warnings: string[], troubles: string[], join_code: JoinCode | null}} Overview */

/** @typedef {string | [tag: keyof HTMLElementTagNameMap, ...children: any[]]} Markup Its children are Markup too. */

/** @typedef {{rules: Markup, house_bots: string[], visitor_games: number, visitor_moves: number, visitor_minutes: number}} GameFacts */

/** @typedef {{against: string, result: number, score: number, forfeit: string | null}} PracticeOutcome */

/**
 * Only `games` is there while it runs. `lead` is for a game, in score or in wins, and `margin` is that of its 95% interval.
 * @typedef {{games: number, verdict: 'stronger' | 'weaker' | 'unclear' | 'alike', by_score: boolean, head_to_head: boolean,
 *   lead: number, margin: number | null}} Comparison
 */

/**
 * @typedef {object} PracticeSummary
 * @property {number} id
 * @property {string} time
 * @property {number} upload
 * @property {string} other
 * @property {Comparison} [comparison]
 * @property {PracticeOutcome} [game]
 * @property {string} [error]
 * @property {number} [ahead] how many games come first, while it waits
 */

/** @typedef {{running: PracticeSummary[], played: PracticeSummary[], rivals: string[], seconds_left: number, seconds_an_hour: number}} PracticeState */

/**
 * What a bot took and printed for one move. Without a number, it was only created or told something.
 * @typedef {{turn: number, number: number | null, move: string | null, seconds: number, printed: string, left_out: number}} Note
 */

/** @typedef {Replay & {seat: number, notes: Note[], move_seconds: number, fault: string | null}} PracticeReplay */

/** @typedef {{move: string, x: number, y: number, size: number}} Spot a square of the picture, in which a tap means that move */

/** @typedef {{number: number, orders: boolean, moves: string[], spots: Spot[], text?: string}} Question */

/**
 * Without a question, the game is over.
 * @typedef {{version: number, seat?: number, replay?: Replay, question?: Question, stopped?: string}} VisitorState
 */

/**
 * A part of a page whose `update` is called every second, or after the milliseconds that `interval` returns.
 * @typedef {{element: HTMLElement, update: (contest: ContestState) => Promise<unknown>, interval?: () => number | undefined}} LiveElement
 */

export {};
