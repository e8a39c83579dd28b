macros:
  - name: extract_facts
    description: The start hook. Has the plugin bring the raw Parquet up to date.
  - name: publish_graph
    description: The end hook. Copies the public models into a new generation, or says why not.
  - name: reason_not_to_publish
    description: Why this run's data is not known to be whole and tested; none where it is.
  - name: public_models
    description: What the plugin needs to know of each public model, in the order of building.
  - name: show_offending_rows
    description: Prints the first rows of each data test that failed or warned.
  - name: node_id
    description: A node's id, the hash of its key. A null path counts as an empty one.
  - name: node_state
    description: A hash of the columns whose change moves a node's `updated_at`.
  - name: parent_path
    description: The folder that holds a path; an empty string at the root.
  - name: base_name
    description: The last segment of a path.
  - name: ancestor_paths
    description: A list of the path and each folder above it, ending in the root's empty string.
  - name: is_within
    description: Whether a path is a folder or lies below it. The root is the empty string.
  - name: nearest_zone_root
    description: An aggregate that gives the zone of the nearest of the roots above a path.
  - name: join_path
    description: A relative path taken from a folder and normalised; null if it leaves the repository.
  - name: glob_to_regex
    description: A glob with `*`, `**` and `?` as a regular expression for `regexp_full_match`.
  - name: string_literal
    description: Jinja text as a SQL string.
  - name: without_nulls
    description: A JSON object without its null members.
  - name: page_bytes
    description: The size of a page of a large text.
  - name: pages_of
    description: A large text's bytes as a list of pages; null for a small one.
  - name: pieces_of
    description: Bytes as a list of pieces of one size.
  - name: cut_text
    description: What a row of kb_texts has between two offsets, which count bytes of UTF-8.
  - name: adr_node_type
    description: A node's kind in the vocabulary of ADR-015; null where it has none.
  - name: edges_with_ends
    description: Each edge with the kind, path and name of both ends, as a failed test shows it.
  - name: placed_rows
    description: Each distinct path and zone among nodes and chunks, which the same rules govern.
  - name: named_after_file
    description: Puts the file's stem where a reader, which sees no path, began a name with `<file>`.
  - name: uniquely_named_after_file
    description: The same, ending in `#file` where the file also declares that name.
  - name: answer_columns
    description: The columns by which every table function names and places a node.
  - name: using_key
    description: DuckDB's clause for a keyed recursive CTE. It is a macro because sqlfluff cannot parse it.
  - name: misfit
    description: What is wrong with a call's arguments for one signature, or null if they fit.
  - name: misfit_of
    description: The same, for a given number of positional arguments and a list of keywords.
  - name: unused_kinds
    description: The kinds of symbol that can be dead code.
