sources:
  - name: history
    description: >
      What git says of the past. Empty unless history is asked for. A `position` numbers a
      repository's indexed commits, ancestors first, and the working tree comes last.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: commits
        description: One row per indexed commit, and one for the working tree.
      - name: versions
        description: One row per tag, branch head or unnamed commit.
      - name: tree_updates
        description: One row per path whose content differs from that at the position before.
      - name: file_changes
        description: One row per file that differs between a commit and one of its parents.
      - name: history_problems
        description: One row per part of the past that could not be read.
