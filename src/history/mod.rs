//! Who worked on a repository, and on which days.
