//! GitHub: its REST API, and what a workflow's runner gives and takes.

pub mod rest;
