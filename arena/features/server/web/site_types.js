// The types of the server's responses. The routes under api/ are described in docs/reference/server.md.
/** @import { Board, Tally } from './types.js' */

/** @typedef {'ladder' | 'finals'} Part */

/**
 * @typedef {object} FinalsState
 * @property {number} number
 * @property {string} frozen_at
 * @property {string[]} rounds their titles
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
 * @property {{move_time: string, first_move_time: string, game_time: string, python_time_factor: number,
 *   memory: string, upload_bytes: number}} limits
 * @property {Part} projector
 * @property {{games: number, missing: number, revision: string}} ladder
 * @property {FinalsState | null} finals
 */

/** @typedef {{bot: string, against: string, game: number}} GameName */

/** @typedef {{board: Board, spotlight: GameName[]}} BoardResponse */

/**
 * A bot's games against the opponent `name`.
 * @typedef {Tally & {name: string, lost_game?: number, forfeit?: {verdict: string, detail: string}}} MatchRow
 */

/**
 * @typedef {object} UploadSummary
 * @property {number} number
 * @property {string} received
 * @property {string} files
 * @property {string | null} verdict
 * @property {string | null} hash
 */

/** @typedef {UploadSummary & {detail: string, compiler_warnings: string, has_record: boolean, after_freeze: boolean}} UploadDetails */

/** @typedef {{name: string, in_play: UploadSummary | null, uploads: UploadSummary[], delayed: number}} TeamState */

/** @typedef {{name: string, token: string, link: string}} Credentials */

/** @typedef {{name: string, removed: boolean, has_token: boolean, delayed: number, in_play: UploadSummary | null, latest: UploadSummary | null}} TeamRow */

/** @typedef {{teams: TeamRow[], warnings: string[], troubles: string[]}} Overview */

/**
 * A part of a page whose `update` is called every second.
 * @typedef {{element: HTMLElement, update: (contest: ContestState) => Promise<unknown>}} LiveElement
 */

export {};
