// What the server's routes answer. Those under api/ are described in docs/server-api.md.
/** @import { Board, Tally } from './types.js' */

/** @typedef {'ladder' | 'finals'} Part */

/**
 * @typedef {object} FinalsState
 * @property {number} number
 * @property {string} frozen_at
 * @property {string[]} rounds their titles
 * @property {number} played
 * @property {number} revealed
 * @property {string[]} removed teams that have played in them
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
 * @property {string | null} passed_deadline one that has closed the entries while earlier finals stand
 * @property {boolean} joining
 * @property {{move_time: string, game_time: string, memory: string, work_budget: number, upload_bytes: number}} limits
 * @property {Part} projector
 * @property {{games: number, missing: number, revision: string}} ladder
 * @property {FinalsState | null} finals
 */

/** @typedef {{bot: string, against: string, game: number}} GameName */

/** @typedef {{board: Board, spotlight: GameName[]}} Shown */

/**
 * A bot's games against the opponent `name`.
 * @typedef {Tally & {name: string, lost_game?: number, forfeit?: {verdict: string, detail: string}}} MatchRow
 */

/**
 * @typedef {object} Brief
 * @property {number} number
 * @property {string} received
 * @property {string} files
 * @property {string | null} verdict
 * @property {string | null} hash
 */

/** @typedef {Brief & {detail: string, compiler_warnings: string, has_record: boolean, after_freeze: boolean}} Account */

/** @typedef {{name: string, in_play: Brief | null, uploads: Brief[], delayed: number}} TeamState */

/** @typedef {{name: string, token: string, link: string}} Ticket */

/** @typedef {{name: string, removed: boolean, has_token: boolean, delayed: number, in_play: Brief | null, latest: Brief | null}} TeamRow */

/** @typedef {{teams: TeamRow[], warnings: string[], troubles: string[]}} Overview */

/**
 * A page is told of the contest every second.
 * @typedef {{element: HTMLElement, update: (contest: ContestState) => Promise<unknown>}} LivePart
 */

export {};
