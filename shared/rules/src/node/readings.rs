//! The configs that were read last. Pools share templates, and several policies ask for each.

use std::cell::RefCell;
use std::rc::Rc;

use super::NodeConfig;
use crate::finding::{Context, Replay};
use crate::object::Object;

/// Enough for a pool's config and its control plane's, with room for the pool before.
const KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct Readings(RefCell<Vec<(Object, Replay<Rc<NodeConfig>>)>>);

impl Readings {
    /// What `read` makes of `holder`.
    pub fn of(
        &self,
        cx: &Context<'_>,
        holder: &Object,
        read: &dyn Fn() -> NodeConfig,
    ) -> Rc<NodeConfig> {
        let known = self
            .0
            .borrow()
            .iter()
            .filter(|(own, _)| own.same(holder))
            .find_map(|(_, reading)| reading.again(cx));
        known.unwrap_or_else(|| {
            let (node, reading) = Replay::record(cx, &|| Rc::new(read()));
            if let Some(reading) = reading {
                let mut kept = self.0.borrow_mut();
                kept.truncate(KEPT - 1);
                kept.insert(0, (holder.clone(), reading));
            }
            node
        })
    }
}
