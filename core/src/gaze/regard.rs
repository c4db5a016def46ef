//! How long someone has been looking.

use crate::coded_enum::coded_enum;

coded_enum! {
    /// What a look has become by its length. Codes start at 1, so that 0 can stand for none.
    #[derive(PartialOrd, Ord, Hash)]
    Regard {
        /// The eyes have only touched it.
        Glance = 1, "glance";
        /// They have stayed on it.
        Look = 2, "look";
        /// They have stayed for longer than is polite.
        Stare = 3, "stare";
    }
}
