"""Which files there are: git, the file set, worktrees and settings."""
