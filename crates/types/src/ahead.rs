//! Long replies in pieces. A page stands still while it takes in a message, so none may be large.

use crate::{Event, PairChange, Reply, Test};
use speedy::{Readable, Writable};
use std::mem::{swap, take};

const TESTS_IN_A_PIECE: usize = 500;

/// Tests that travel ahead of the reply that they belong to.
#[derive(Clone, Debug, Default, PartialEq, Readable, Writable)]
pub struct Ahead {
    tests: Vec<Test>,
    changes: Vec<PairChange>,
}

impl Ahead {
    /// The messages for a reply. They leave out what earlier events have brought, and what no view draws.
    pub fn split(mut reply: Reply) -> Vec<Reply> {
        let mut whole = Self::default();
        whole.swap_with(&mut reply);
        whole.tests.iter_mut().for_each(|test| test.profile = Vec::new());
        match &mut reply {
            Reply::Depth(depth) => *depth = Default::default(),
            Reply::Compared(steps) => steps.clear(),
            _ => {}
        }
        let tests = whole.tests.chunks(TESTS_IN_A_PIECE).map(|some| Self { tests: some.into(), changes: Vec::new() });
        let changes =
            whole.changes.chunks(TESTS_IN_A_PIECE).map(|some| Self { tests: Vec::new(), changes: some.into() });
        tests.chain(changes).map(Reply::Ahead).chain([reply]).collect()
    }

    /// Takes the next message, and gives the reply if that completes it.
    pub fn join(&mut self, mut message: Reply) -> Option<Reply> {
        if let Reply::Ahead(piece) = message {
            self.tests.extend(piece.tests);
            self.changes.extend(piece.changes);
            return None;
        }
        take(self).swap_with(&mut message);
        Some(message)
    }

    fn swap_with(&mut self, reply: &mut Reply) {
        match reply {
            Reply::Family(report) | Reply::Event(Event::Layer(report)) => swap(&mut self.tests, &mut report.tests),
            Reply::Event(Event::Compared(step)) => swap(&mut self.changes, &mut step.tests),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Comparison, LayerReport};

    #[test]
    fn long_replies_arrive_whole_and_in_order() {
        let many = || (0..=2 * TESTS_IN_A_PIECE).map(|place| vec![place.to_string()]);
        let tests = many().map(|classes| Test { classes, ..Test::default() }).collect();
        let family = Reply::Family(LayerReport { tests, ..LayerReport::default() }.into());
        let tests = many().map(|classes| PairChange { classes, ..PairChange::default() }).collect();
        let step = Reply::Event(Event::Compared(Comparison { tests, ..Comparison::default() }.into()));
        let replies = [family.clone(), step, Reply::Failed("no".into()), family];
        let (messages, mut ahead) = (replies.clone().map(Ahead::split), Ahead::default());
        assert_eq!(messages.each_ref().map(Vec::len), [4, 4, 1, 4]);
        assert_eq!(Vec::from_iter(messages.concat().into_iter().filter_map(|message| ahead.join(message))), replies);
    }
}
