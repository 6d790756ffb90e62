// Written from the types of src/app by `UPDATE_TYPES=1 cargo test --lib typescript`.

export type Act = { "place": Cell } | { "take": Color } | "addTwo" | "offerTen" | { "declare": number } | { "offer": Cell } | { "keep": Cell } | "claim";

export type Address = { game: number, turn?: TurnId, player?: number, };

export type Ask = { "kind": "place", zone: [Cell, Cell] | null, } | { "kind": "choose", choices: Array<Act>, } | { "kind": "declare", choices: Array<Act>, } | { "kind": "offer", due: number, } | { "kind": "keep" };

export type Attention = "looking" | "away" | "settingUp";

export type Best = { moves: Array<Cell>, winRate: number, forced: number | null,
/**
 * On the search's scale, for the book.
 */
score: number,
/**
 * The book's depth, if the line is the book's.
 */
bookDepth: number | null, };

export type Board = { width: number, height: number, ticTacToe: boolean, columns: Array<string>, rows: Array<string>, stones: Array<Piece>, last: Cell | null, toMove: Color, fouls: Array<Forbidden>,
/**
 * The winning run.
 */
line: Array<Cell>,
/**
 * The code of the named Renju opening that the first moves make.
 */
named: string | null, };

export type Book = {
/**
 * Best first.
 */
moves: Array<KnownMove>, comment: string,
/**
 * Why the book cannot be read.
 */
trouble: string | null, };

export type Branch = { color: Color | null, cell: Cell | null, };

export type Catalogue = { rules: Array<string>,
/**
 * Each opening rule with the shortest side that it needs.
 */
openings: Array<[string, number]>, named: Array<[string, string]>, sides: [number, number], levels: number, lines: number, nameChars: number, commentChars: number, labelChars: number, undos: number, clockMs: number, thinkMs: number, uploadBytes: number, };

export type Cell = [number, number];

export type Color = "black" | "white";

export type Content = "record" | "backup" | "book" | "puzzles";

export type Download = { extension: string, text: string, isBase64: boolean,
/**
 * The kinds of things that the format cannot hold, in English.
 */
leftOut: Array<string>, notes: Array<string>, };

export type Draft = { node: NodeAddress, text: string, };

export type Ending = { winner: Color | null, reason: string | null, };

export type Errand = "solve" | "review";

export type Flaw = "notAFour" | "loses" | "holds";

export type Forbidden = { cell: Cell, foul: string, };

export type Fork = { taken: number, options: Array<Branch>, };

export type Format = "sgf" | "psq" | "pos" | { "lib": string | null } | "sav" | "svg" | "db";

export type Fouls = "refuse" | "lose" | "claim";

export type GameEntry = { id: number, setup: Setup, stones: number, verdict: Verdict | null, played: number, };

export type GameRequest = { "start": Setup } | "restart" | "redo" | "hint" | { "pause": boolean } | { "resume": number } | { "delete": number };

export type Games = { list: Array<GameEntry>, page: number, pages: number, };

export type Grade = "helped" | "alone";

export type Hand = "host" | "guest" | "engine";

export type HostState = { settings: Settings, trouble: Notice | null, studyEdited: boolean,
/**
 * Of a game that goes on while the host looks at another view.
 */
clock: RunningClock | null, };

export type Invitation = { seat: Key, watch: Key, };

export type Key = string;

export type KnownMove = { cell: Cell, winRate: number | null,
/**
 * The page's word for the proven result, and the plies to it where they are known.
 */
proven: [string, number | null] | null, depth: number | null,
/**
 * A person's label, or else mark.
 */
label: string | null, games: number, };

export type Language = "auto" | "en" | "zh";

export type Link = { rule: string, size: string,
/**
 * Such as `h8i9`, or SGF if the line has set-ups or passes.
 */
moves: string,
/**
 * The depth to show, unless it is the end.
 */
at: number | null, };

export type Message = { "welcome": Catalogue } | { "turnedAway": string } | { "state": State } | { "notice": Notice } | { "file": Download } | { "commented": [Draft, boolean] } | { "link": Link };

export type Mode = "engine" | "people" | "devices" | "engines";

export type NodeAddress = [Array<number>, number];

export type Notice = { "code": "occupied", "detail": string } | { "code": "forbidden", "detail": string } | { "code": "gameOver" } | { "code": "notYourTurn" } | { "code": "paused" } | { "code": "nothingToUndo" } | { "code": "noUndosLeft" } | { "code": "undoDeclined" } | { "code": "noFoul" } | { "code": "chooseFirst" } | { "code": "offCentre" } | { "code": "outsideSquare", "detail": number } | { "code": "mirrored", "detail": string } | { "code": "offeredTwice", "detail": string } | { "code": "notOffered" } | { "code": "boardTooSmall", "detail": number } | { "code": "tooManyGames", "detail": number } | { "code": "tooManyMoves", "detail": number } | { "code": "notAllowed" } | { "code": "lapsed" } | { "code": "opened", "detail": Array<string> } | { "code": "restored", "detail": number } | { "code": "puzzlesOpened", "detail": number } | { "code": "merged", "detail": [number, number] } | { "code": "setAside", "detail": Array<string> } | { "code": "noHint" } | { "code": "engineFailed" } | { "code": "invalid", "detail": string } | { "code": "unreadable", "detail": string } | { "code": "notABackup", "detail": string } | { "code": "notPuzzles", "detail": string } | { "code": "notSaved", "detail": string } | { "code": "book", "detail": string };

export type Piece = { cell: Cell, color: Color,
/**
 * None for a stone that was set up.
 */
number: number | null, };

export type Play = { id: number, turn: TurnId, setup: Setup, board: Board, players: [PlayerView, PlayerView], actor: number,
/**
 * Whether this page may act now.
 */
myTurn: boolean, paused: boolean, verdict: Verdict | null,
/**
 * What the opening rule asks, while it lasts.
 */
ask: Ask | null,
/**
 * The opening's latest decision, and who took it.
 */
decision: [number, Act] | null, offers: Array<Cell>, hint: Act | null, seekingHint: boolean, clockRuns: boolean, turnMs: number, canUndo: boolean, canRedo: boolean, canClaim: boolean, undosLeft: number | null, undoAskedBy: Hand | null, tally: [number, number, number],
/**
 * For the host's eyes only.
 */
invitation: Invitation | null, guestUrl: string | null, };

export type PlayerView = { hand: Hand, color: Color, usedMs: number, present: boolean, };

export type Puzzle = { board: Board, rule: string, attacker: Color, byFours: boolean,
/**
 * The winner's moves against the longest defence.
 */
length: number | null, difficulty: string | null, source: string | null, stage: Stage, flaw: Flaw | null, moves: number, sequel: Array<Cell>, hint: Cell | null, grade: Grade | null,
/**
 * From 0.
 */
index: number, count: number, solved: number, builtIn: boolean, };

export type PuzzleRequest = { "play": Cell } | "takeBack" | "hint" | { "go": number } | "next" | "builtIn";

export type Remark = {
/**
 * Its place in the line, in which set-ups count too.
 */
depth: number, number: number, color: Color, cell: Cell | null, blackRate: number,
/**
 * The page's word for it.
 */
fault: string | null, better: Cell | null, };

export type Request = { "for": [Address, Request] } | { "show": View } | { "attention": Attention } | { "seat": SeatRequest } | { "game": GameRequest } | { "study": StudyRequest } | { "comment": Draft } | { "puzzle": PuzzleRequest } | "studyPuzzle" | "hurry" | "resetTally" | { "settings": SettingsChange } | { "studyGame": number } | { "export": Format } | "backup" | { "gameLink": number } | "studyLink";

export type Review = { moves: Array<Remark>, total: number,
/**
 * The number of the reviewed move that is on the board.
 */
shown: number | null, };

export type Role = "host" | "guest" | "watcher";

export type RunningClock = { myTurn: boolean, leftMs: number | null, };

export type SeatRequest = { "act": Act } | "undo" | { "allowUndo": boolean } | "resign" | { "pointer": [number, number] };

export type Settings = { language: Language, theme: Theme,
/**
 * Move numbers on the stones.
 */
numbers: boolean,
/**
 * Marks on Black's forbidden points.
 */
fouls: boolean,
/**
 * How many best moves the analysis shows.
 */
lines: number,
/**
 * Whether the study shows the book, and keeps its analysis there.
 */
book: boolean, };

export type SettingsChange = { language?: Language, theme?: Theme, numbers?: boolean, fouls?: boolean, lines?: number, book?: boolean, };

export type Setup = {
/**
 * Replaces the rule, the size and the opening, which are kept for the next game's form.
 */
ticTacToe: boolean, rule: string, size: string, opening: string,
/**
 * The code of a named opening, laid before play begins.
 */
named: string | null, fouls: Fouls, mode: Mode,
/**
 * Each player's level, where the engine plays.
 */
levels: [number, number], names: [string, string],
/**
 * Who begins; drawn at random if nobody.
 */
first: number | null, undos: number | null, moveMs: number | null, gameMs: number | null, timeout: Timeout, thinkMs: number, };

export type Shape = "cross" | "triangle" | "circle" | "square";

export type Solved = { "kind": "win", line: Array<Cell>, } | { "kind": "noWin" } | { "kind": "outOfTime" };

export type Stage = "attack" | "defence" | "hinting" | "refuted" | "solved";

export type State = { role: Role | null, host: HostState | null, play: Play | null, study: Study | null, puzzle: Puzzle | null, games: Games | null, };

export type Study = { board: Board, rule: string, black: string | null, white: string | null,
/**
 * This game's place in the file, from 0, and the number of games.
 */
game: [number, number], ending: Ending | null,
/**
 * What the record says of the main line's end.
 */
result: Ending | null, line: Array<Fork>, depth: number, node: NodeAddress, comment: string, labels: Array<[Cell, string]>, marks: Array<[Cell, Shape]>, canUndo: boolean, canRedo: boolean, book: Book | null, analysing: boolean, searchDepth: number, nodes: number, best: Array<Best>, excluded: Array<Cell>, errand: Errand | null, solved: Solved | null, review: Review | null, };

export type StudyRequest = { "blank": { rule: string, size: string, } } | { "rule": string } | { "game": number } | { "play": Cell } | { "put": [Cell, Color | null] } | "otherSide" | { "go": number } | { "step": number } | { "branch": [number, number] } | { "goReviewed": number } | "promote" | "prune" | "tryBetter" | { "comment": string } | { "label": [Cell, string] } | { "mark": [Cell, Shape | null] } | "undo" | "redo" | { "analyse": boolean } | "forgetMoves" | { "exclude": Cell } | "solve" | "review" | "halt";

export type Theme = "auto" | "light" | "dark";

export type Timeout = "lose" | "place";

export type TurnId = [number, number];

export type Upload = { content: Content, pasted: boolean,
/**
 * The study's rule and size serve where the record stores none.
 */
likeStudy: boolean,
/**
 * A label of the Encoding Standard, for a file that names none.
 */
encoding: string | null,
/**
 * Overrides the record's own rule.
 */
rule: string | null,
/**
 * Serves where the record stores none.
 */
size: string | null,
/**
 * The depth to show, in place of the end.
 */
at: number | null, };

export type Verdict = { winner: number | null, reason: string, };

export type View = "play" | "study" | "puzzle" | { "games": number };
