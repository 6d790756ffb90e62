//! Why the book could not be read or changed.

#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    /// The store failed; the text says why.
    #[error("{0}")]
    Store(String),
    #[error("another program is writing to this book")]
    InUse,
    #[error("the book is cut short or damaged")]
    Damaged,
    #[error("the book holds only positions that Black and White can reach by moving in turn")]
    NoKey,
    #[error("a position's comment and labels may take {0} bytes at most")]
    TextTooLong(usize),
    #[error("not a whole Yixin database: {0}")]
    BadDatabase(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Record(#[from] crate::record::RecordError),
    #[error(transparent)]
    Game(#[from] crate::game::GameError),
    #[error(transparent)]
    Engine(#[from] crate::engine::EngineError),
}

pub(crate) type BookResult<T = ()> = Result<T, BookError>;
