models:
  - name: paired_changes
    description: >-
      One row per file, symbol or view that a change added, removed, renamed, moved or edited. `sides` is a JSON
      list of their old and new states, which `codekb review` reads from git and from the working tree.
    columns:
      - name: change
        description: One of added, removed, renamed, moved, signature changed and changed.
      - name: id
        description: Its node; null for what was removed.
      - name: repo
        description: The repository's name.
      - name: type
        description: File, Symbol or View. A file stands for its text outside its symbols and views.
      - name: kind
        description: The kind of a symbol or view.
      - name: path
        description: Its file now, or its old one if it was removed.
      - name: name
        description: Likewise its name.
      - name: line
        description: Likewise its first line.
      - name: old_path
        description: Its file before the change.
      - name: old_name
        description: Its name before the change.
      - name: old_signature
        description: Its signature before the change.
      - name: signature
        description: Its signature now.

  - name: entry_points_among
    description: >-
      One row per route, command or job that is one of `ids` or is handled by one, the nearest first. `depths`
      says how many steps each of `ids` lies from the change.
    columns:
      - name: depth
        description: The fewest steps from the change to it or its handler.
      - name: kind
        description: As in `kb_entry_points`.
      - name: name
        description: A route's method and URL, or the name that runs a command or a job.
      - name: repo
        description: The repository's name.
      - name: path
        description: The file that declares it.
      - name: line
        description: The line that declares it.
      - name: id
        description: The Route node, or else the handler.
