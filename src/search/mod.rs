//! The search: Lazy SMP, or iterative deepening on every thread with only the transposition table shared.

mod correction;
mod first_moves;
mod hints;
mod history;
mod memory;
mod moves;
mod node;
mod ordering;
mod parameters;
mod pruning;
mod root;
mod root_wins;
mod searcher;
mod table_file;
mod threads;
mod time_manager;
mod transposition;
mod vcf;
mod vote;

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use first_moves::{FirstMoves, first_moves};
use hints::BlockedPositions;
pub(crate) use hints::Hints;
pub(crate) use parameters::{PARAMETERS, Parameter};
pub(crate) use parameters::{Parameters, Tuning};
use root::RootMove;
use searcher::Searcher;
pub(crate) use searcher::Workspace;
pub(crate) use table_file::{read_table_head, read_table_records, write_table};
pub(crate) use threads::{Job, ThreadPool};
pub(crate) use time_manager::{Stage, TimeLimits, TimeManager};
pub(crate) use transposition::TranspositionTable;
pub(crate) use vcf::has_vcf;

use crate::board::{Board, Square};
use crate::eval::Score;
use crate::game::{Point, Position};
use crate::stop::Stop;

/// In 64ths of a ply, so that small signals can add up.
pub(crate) type Depth = i32;
pub(crate) const PLY: Depth = 64;
const MAX_DEPTH: u32 = 120;
const MAX_PLY: usize = 250;

/// What to search for, and when to stop.
pub(crate) struct Task<'a> {
    pub(crate) parameters: Parameters,
    pub(crate) time: Option<TimeManager>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// The search ends with the iteration that passes this many nodes, or that finds a forced result.
    pub(crate) soft_nodes: Option<u64>,
    /// A win that the last search announced. It is looked for past the limits, within reason.
    pub(crate) promised: Option<Score>,
    pub(crate) lines: usize,
    pub(crate) excluded: &'a [Point],
    pub(crate) hints: &'a Hints,
    /// Play answers a forced move at once; analysis wants its score.
    pub(crate) scores_forced_moves: bool,
    pub(crate) stop: &'a Stop,
}

impl Task<'_> {
    pub(crate) fn has_time_to_prepare(&self) -> bool {
        !self.stop.is_stopped() && self.time.is_none_or(|time| time.has_barely_begun())
    }
}

/// The best lines so far, best first.
pub(crate) struct SearchResult {
    pub(crate) lines: Vec<(Vec<Square>, Score)>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl SearchResult {
    fn new(moves: &[RootMove], depth: u32, nodes: u64) -> Self {
        Self { lines: moves.iter().map(|root| (root.line.clone(), root.score)).collect(), depth, nodes }
    }
}

/// What the threads of one search have in common.
struct Shared<'a> {
    task: &'a Task<'a>,
    table: &'a TranspositionTable,
    blocked: BlockedPositions,
    last_stone: usize,
    nodes: AtomicU64,
    /// The last iteration that the main thread finished.
    depth: AtomicU32,
    /// Set when the main thread is done.
    finished: AtomicBool,
}

/// Ends the other threads even if the main one panics.
struct FinishOnDrop<'a>(&'a AtomicBool);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches on the calling thread, and on the pool for each workspace after the first. None if there is no move.
pub(crate) fn search(
    position: &Position,
    task: &Task,
    table: &TranspositionTable,
    workspaces: &mut [Workspace],
    pool: Option<&dyn ThreadPool>,
    progress: &mut dyn FnMut(SearchResult),
) -> Option<SearchResult> {
    let (main_space, helper_spaces) = workspaces.split_first_mut()?;
    let mut board = main_space.board.take().map_or_else(|| Board::new(position), |board| board.moved_to(position));
    let squares = match first_moves(&mut board, task.excluded, task.lines)? {
        FirstMoves::Legal(squares) => squares,
        FirstMoves::Foul(foul) => {
            return Some(SearchResult { lines: vec![(vec![foul], Score::loss_in(1))], depth: 0, nodes: 0 });
        }
    };
    task.hints.seed_table(table, &board);
    let shared = Shared {
        task,
        table,
        blocked: task.hints.blocked_positions(&board),
        last_stone: position.stones_at_draw(),
        nodes: AtomicU64::new(0),
        depth: AtomicU32::new(0),
        finished: AtomicBool::new(false),
    };
    let mut main = Searcher::new(&shared, board, main_space, 0);
    let mut moves = main.rank_root(&squares);

    let mut helpers: Vec<_> = helper_spaces
        .iter_mut()
        .zip(1..)
        .map(|(space, number)| (Searcher::new(&shared, main.board.clone(), space, number), moves.clone()))
        .collect();
    let mut lead = || {
        let _finish = FinishOnDrop(&shared.finished);
        let mut report = |searcher: &Searcher, best: &[RootMove]| {
            progress(SearchResult::new(
                best,
                searcher.finished_depth,
                shared.nodes.load(Relaxed) + searcher.unreported_nodes(),
            ));
        };
        main.deepen(&mut moves, Some(&mut report));
    };
    match pool.filter(|_| task.time.is_none_or(|time| time.is_worth_threads())) {
        Some(pool) => {
            let jobs = helpers.iter_mut().map(|(helper, moves)| Box::new(|| helper.deepen(moves, None)) as Job);
            pool.run(jobs.collect(), &mut lead);
        }
        None => lead(),
    }

    main.space.alternatives = main.alternatives(&moves);
    let nodes = main.nodes + helpers.iter().map(|(helper, _)| helper.nodes).sum::<u64>();
    let voters = helpers.iter().filter(|(helper, _)| task.lines <= 1 && helper.finished_depth > 0);
    let all = [(&main, &moves)].into_iter().chain(voters.map(|(helper, moves)| (helper, moves))).collect::<Vec<_>>();
    let ballot = |(thread, moves): &(&Searcher, &Vec<RootMove>)| vote::Ballot {
        square: moves[0].line[0],
        score: moves[0].score,
        depth: thread.depth_of(thread.finished_depth),
    };
    let (winner, best) = all[vote::winner(&all.iter().map(ballot).collect::<Vec<_>>())];
    let result = SearchResult::new(&best[..task.lines.clamp(1, best.len())], winner.finished_depth, nodes);
    main.space.board = Some(main.board);
    Some(result)
}
