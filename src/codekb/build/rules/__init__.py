"""Runs the dbt project that `codekb init` made, as code that is not trusted. See docs/ci.md."""
