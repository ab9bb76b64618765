//! Flags that say how to read a table of past projects.
