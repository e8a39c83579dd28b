"""`codekb review`: what a change breaks, what it affects, and which tests to run."""
