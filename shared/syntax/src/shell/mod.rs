//! The syntax of POSIX shell: commands, words and conditions. What a command does is up to the caller.

pub mod branches;
pub mod lex;
pub mod words;
