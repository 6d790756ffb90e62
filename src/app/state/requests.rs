//! Who may ask for what, and who serves it.

use super::App;
use crate::app::backup::Backup;
use crate::app::book_documents::PackedBook;
use crate::app::download::Download;
use crate::app::event::{Effect, Lane, PageId};
use crate::app::notice::Notice;
use crate::app::request::{Content, GameRequest, Request, SeatRequest, Upload, View};
use crate::app::role::{Pass, Role};
use crate::app::setup::Player;
use crate::app::study::{self, Link};
use crate::app::view::Message;
use crate::book::is_compressed_db;

impl App {
    pub(super) fn answer(&mut self, page: PageId, request: &str) {
        let request = serde_json::from_str(request).map_err(Notice::invalid);
        if let Err(notice) = request.and_then(|request| self.serve(page, request, None)) {
            self.pages.send(page, &Message::Notice(notice));
        }
    }

    /// The page hears how it went either way.
    pub(super) fn take_upload(&mut self, page: PageId, bytes: &[u8]) {
        let (Ok(notice) | Err(notice)) = match self.pages.open.get(&page).map(|page| &page.pass) {
            Some(Pass::Host) => Upload::split(bytes).and_then(|(upload, file)| self.open_file(&upload, file)),
            _ => Err(Notice::NotAllowed),
        };
        self.pages.send(page, &Message::Notice(notice));
    }

    fn serve(&mut self, id: PageId, request: Request, player: Option<Player>) -> Result<(), Notice> {
        let page = self.pages.open.get_mut(&id).ok_or(Notice::NotAllowed)?;
        match (request, page.pass.role_in(self.play.game())) {
            (Request::For(address, request), role) => {
                role.ok_or(Notice::Lapsed).and_then(|_| self.play.check_address(&address))?;
                self.serve(id, *request, address.player)?;
            }
            (Request::Show(view), role) if view == View::Play || role == Some(Role::Host) => page.view = Some(view),
            (Request::Attention(attention), _) => page.attention = attention,
            (Request::Seat(request), Some(role)) => self.serve_seat(role, request, player)?,
            (request, Some(Role::Host)) => self.serve_host(id, request)?,
            _ => return Err(Notice::NotAllowed),
        }
        Ok(())
    }

    fn serve_seat(&mut self, role: Role, request: SeatRequest, player: Option<Player>) -> Result<(), Notice> {
        self.play.serve_seat(role.hand().ok_or(Notice::NotAllowed)?, player, request)?;
        if let SeatRequest::AllowUndo(false) = request {
            let asker = if role == Role::Host { Role::Guest } else { Role::Host };
            self.pages.send_to_role(asker, self.play.game(), &Message::Notice(Notice::UndoDeclined));
        }
        Ok(())
    }

    fn serve_host(&mut self, page: PageId, request: Request) -> Result<(), Notice> {
        match request {
            Request::Game(request) => self.serve_game(request)?,
            Request::Study(request) => self.study.serve(request)?,
            Request::Puzzle(request) => self.puzzles.prepare().serve(request)?,
            Request::StudyPuzzle => self.study.open(vec![self.puzzles.prepare().record()]),
            Request::Hurry => {
                self.play.hurry();
                self.pages.outbox.push(Effect::Stop(Lane::Play));
            }
            Request::ResetTally => self.profile.tally_since = self.now.date,
            Request::Settings(change) => {
                let settings = change.applied_to(self.profile.settings).checked()?;
                if settings.lines != self.profile.settings.lines {
                    self.study.restart_analysis();
                }
                self.profile.settings = settings;
            }
            Request::StudyGame(id) => self.study.open(vec![self.play.record_of(id)?]),
            Request::Comment(draft) => {
                let is_kept = self.study.take_draft(&draft).is_ok();
                self.pages.send(page, &Message::Commented(draft, is_kept));
            }
            Request::Export(format) => self.pages.send(page, &Message::File(self.study.export(format)?)),
            Request::Backup => self.pages.send(page, &Message::File(self.backup())),
            Request::GameLink(id) => {
                self.pages.send(page, &Message::Link(Link::to_end_of(&self.play.record_of(id)?)));
            }
            Request::StudyLink => self.pages.send(page, &Message::Link(self.study.link())),
            Request::For(..) | Request::Show(_) | Request::Attention(_) | Request::Seat(_) => {
                return Err(Notice::NotAllowed);
            }
        }
        Ok(())
    }

    /// The visitors of a deleted game are told that it is gone, and not left waiting for it.
    fn serve_game(&mut self, request: GameRequest) -> Result<(), Notice> {
        let deletes = matches!(request, GameRequest::Delete(_));
        self.play.serve_host(request)?;
        for page in self.pages.ids(|page| deletes && !self.knows(&page.pass)) {
            self.pages.turn_away(page, "deleted");
        }
        Ok(())
    }

    fn open_file(&mut self, upload: &Upload, file: &[u8]) -> Result<Notice, Notice> {
        match upload.content {
            Content::Book => self.study.merge_db(file).map(Notice::Merged),
            Content::Record if is_compressed_db(file) => self.study.merge_db(file).map(Notice::Merged),
            Content::Record => self.study.upload(upload, file).map(Notice::Opened),
            Content::Puzzles => self.puzzles.open(file).map(Notice::PuzzlesOpened),
            Content::Backup => self.restore(Backup::read(file)?).map(Notice::Restored),
        }
    }

    /// A book that cannot go along is left out with a note, so that the rest is still saved.
    fn backup(&self) -> Download {
        let (book, notes) = match PackedBook::of(&self.study.book, Backup::MAX_BOOK_BYTES) {
            Ok(book) => (book, Vec::new()),
            Err(error) => (PackedBook::default(), vec![format!("the book is left out: {error}")]),
        };
        let (settings, tally_since) = (self.profile.settings, self.profile.tally_since);
        let (games, study, puzzles) = (self.play.scoresheets(), self.study.sgf(), self.puzzles.grades().clone());
        let backup = Backup { settings, tally_since, games, study, book, puzzles };
        let mut download = Download::new("json", backup.write().into());
        download.notes = notes;
        download
    }

    /// Adds the games that are not here yet, and counts them. A backup with any flaw changes nothing.
    fn restore(&mut self, backup: Backup) -> Result<usize, Notice> {
        let (settings, records) = (backup.settings.checked()?, study::read_sgf(&backup.study)?);
        let book = backup.book.open()?;
        let added = self.play.merge(backup.games)?;
        self.profile.settings = settings;
        self.profile.tally_since = self.profile.tally_since.max(backup.tally_since);
        self.study.open(records);
        self.puzzles.add_grades(backup.puzzles);
        self.study.book.import(&mut |_| {}, |import| import.book(&book))?;
        Ok(added)
    }
}
