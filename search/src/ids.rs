//! Dense numbers for the things that a target has many of.

/// Defines a dense id: a number from 0 that indexes a list.
#[macro_export]
macro_rules! dense_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// The id at this position of its list.
            #[inline]
            pub fn at(index: usize) -> Self {
                debug_assert!(u32::try_from(index).is_ok());
                Self(index as u32)
            }

            /// The position in its list.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }

            /// The ids of a list of this length.
            pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..count as u32).map(Self)
            }
        }
    };
}

dense_id! {
    /// A first-order mutant: one edit.
    FomId
}
dense_id! {
    /// A test of the suite.
    TestId
}
dense_id! {
    /// A place that an edit occupies. FOMs that share one cannot be combined.
    SiteId
}
dense_id! {
    /// What a run leaves in its footprint: a site, or something finer.
    MarkId
}
dense_id! {
    /// A variable of a program, or a state of a machine.
    VariableId
}
