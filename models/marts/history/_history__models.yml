models:
  - name: kb_versions
    description: >
      One row per tag, branch head or commit that is indexed, and one per repository for its working
      tree. Empty unless the graph was built with history.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: The Version node; null for the working tree.
      - name: repo
        data_type: varchar
        description: The repository's name.
      - name: name
        data_type: varchar
        description: The tag, the branch or the short commit id.
      - name: kind
        data_type: varchar
        description: One of tag, branch, commit and working tree.
      - name: commit
        data_type: varchar
        description: The full commit id.
      - name: released_at
        data_type: timestamp
        description: When it was tagged or committed, in UTC.
      - name: position
        data_type: integer
        description: Its commit's number in the repository. Ancestors have lower ones.
      - name: parents
        data_type: integer[]
        description: The positions of its nearest indexed ancestors.
      - name: is_cut_short
        data_type: boolean
        description: Whether a shallow clone lacks some of its ancestors.

  - name: kb_states
    description: >
      One row per file, symbol or section, and stretch of versions through which its file stayed the
      same.
    config:
      contract: {enforced: true}
    columns:
      - name: repo
        data_type: varchar
        description: The repository's name.
      - name: first_position
        data_type: integer
        description: The first position, in kb_versions, at which it stood so.
      - name: last_position
        data_type: integer
        description: The last such position.
      - name: lineage_id
        data_type: uuid
        description: >
          Shared by all states of one thing. It is the live node's id, where there is one.
      - name: node_id
        data_type: uuid
        description: The live or past node with this text; null for a section's past.
      - name: type
        data_type: varchar
        description: One of File, Symbol and Section.
      - name: kind
        data_type: varchar
        description: A symbol's kind.
      - name: path
        data_type: varchar
        description: Its file's path at the time.
      - name: name
        data_type: varchar
        description: Its name at the time, qualified within its file.
      - name: short_name
        data_type: varchar
        description: Its bare name.
      - name: signature
        data_type: varchar
        description: A symbol's signature.
      - name: hash
        data_type: varchar
        description: A hash of its text.
      - name: line_start
        data_type: integer
        description: Its first line.
      - name: line_end
        data_type: integer
        description: Its last line.
      - name: text_id
        data_type: bigint
        description: Its file's text in kb_texts.
      - name: text_start
        data_type: integer
        description: The byte at which it starts in that text.
      - name: text_end
        data_type: integer
        description: The byte before which it ends.

  - name: kb_version_files
    description: One row per version and path, with the state that the file was in.
    config:
      contract: {enforced: true}
    columns:
      - name: repo
        data_type: varchar
        description: The repository's name.
      - name: version
        data_type: varchar
        description: The version's name.
      - name: path
        data_type: varchar
        description: The file's path in that version.
      - name: node_id
        data_type: uuid
        description: A FileVersion, or the live File where its text is the same.
      - name: text_id
        data_type: bigint
        description: Its text in kb_texts.

  - name: history_of
    description: One row per version in which one of these lineages changed, oldest first.
    columns:
      - name: version
        description: The commit's tags, or else its other names.
      - name: commit
        description: The full commit id; null for the working tree.
      - name: released_at
        description: When it was tagged or committed, in UTC.
      - name: change
        description: One of first seen, added, changed, signature changed, renamed, moved and removed.
      - name: path
        description: Its file from then on.
      - name: name
        description: Its name from then on.
      - name: line
        description: Its first line.
      - name: signature
        description: Its signature from then on.
      - name: node_id
        description: The node that has its text.

  - name: state_at
    description: One row per lineage that a version holds, with its place and text at the time.

  - name: diff_versions
    description: One row per symbol that differs between two versions.
    columns:
      - name: change
        description: One of added, removed, changed, signature changed, renamed and moved.
      - name: repo
        description: The repository's name.
      - name: kind
        description: The symbol's kind.
      - name: name
        description: Its new name, or its old one if it was removed.
      - name: path
        description: Likewise its file.
      - name: line
        description: Likewise its first line.
      - name: old_name
        description: Its name in the old version.
      - name: old_path
        description: Its file in the old version.
      - name: old_signature
        description: Its signature in the old version.
      - name: signature
        description: Its signature in the new version.
      - name: lineage_id
        description: Its lineage in kb_states.

  - name: once_named
    description: >
      One row per lineage that bore a name, path or id in any version, with its last place.
