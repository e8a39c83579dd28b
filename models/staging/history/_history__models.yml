models:
  - name: stg_commits
    description: One row per indexed commit, and one per repository for its working tree.
  - name: stg_versions
    description: One row per name of an indexed commit, with the id of its node.
  - name: stg_tree_updates
    description: One row per path and position at which it gets new content or is deleted.
  - name: stg_file_changes
    description: One row per file that differs between a commit and a parent. Renames have both paths.
  - name: stg_history_problems
    description: One row per part of the past that could not be read.
  - name: stg_blob_parts
    description: One row per symbol or section of a cached blob, live or past.
