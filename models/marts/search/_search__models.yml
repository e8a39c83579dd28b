models:
  - name: kb_passages
    description: >
      One row per symbol and section, and per file that has text outside those, with the text by
      which search finds it.
    config:
      contract: {enforced: true}
    columns:
      - name: passage
        data_type: integer
        description: Its number in this graph, by shard, repository, path and position.
        constraints: [{type: not_null}]
      - name: node_id
        data_type: uuid
        description: The Symbol, Section or File.
        constraints: [{type: not_null}]
      - name: text_hash
        data_type: uuid
        description: The MD5 of `content`, under which its vectors are stored.
        constraints: [{type: not_null}]
      - name: content
        data_type: varchar
        description: >
          What is embedded: its qualified name, its documentation, and the first 1,500 characters of
          its own text, or 200 of a field's or a file's, or 120 of a test's.
        constraints: [{type: not_null}]
      - name: rest
        data_type: varchar
        description: >
          The next 100,000 characters of its own text, which only keywords find. It is empty for a
          symbol of a test, and for generated code.
        constraints: [{type: not_null}]
      - name: size_bytes
        data_type: integer
        description: The length of `content` and `rest`.
        constraints: [{type: not_null}]
      - name: is_test
        data_type: boolean
        description: Whether it is a test, or lies in a file of tests.
        constraints: [{type: not_null}]
      - name: weight
        data_type: double
        description: >
          A factor of its score, below 1 for fields, files, changelogs, migrations, and vendored or
          generated code.
        constraints: [{type: not_null}]

  - name: kb_terms
    description: One row per shard and word of its passages and their paths. It is the keyword index.
    config:
      contract: {enforced: true}
    columns:
      - name: term
        data_type: varchar
        description: The stem of a word, an identifier or a part of one, in lower case with no accents.
        constraints: [{type: not_null}]
      - name: passages
        data_type: integer[]
        description: The passages that hold it, each as many times as it does.
        constraints: [{type: not_null}]
      - name: shard
        data_type: integer
        description: Which of 64 groups of files these passages belong to.

  - name: keyword_scores
    description: >
      keyword_scores(query) gives `passage`, `node_id` and the BM25 `score` of each passage that
      shares a word with the query.

  - name: report_terms
    description: >
      report_terms(report) gives each `term` of a bug report, with its weight `in_title`, `in_prose`
      and `in_report`.

  - name: report_words
    description: >
      report_words(report) gives `passage` and `node_id` of each passage that shares a word with a
      bug report. The other columns are shares of the best score: BM25 for the report's `title`, its
      `prose` and the `whole` of it, BM25 of the passage's file for the title (`title_in_file`), and
      the words of its path (`path_words`).

  - name: report_clues
    description: >
      report_clues(report) gives the `node_id` of each symbol or file that a bug report points at,
      the `clue` (name, qualified name, frame or path), and a `strength` up to 1, which falls with
      the number of things that the clue could mean.

  - name: report_scores
    description: >
      report_scores(report) gives `passage`, `node_id` and the `score` of each passage that shares a
      word with a bug report. The score is the sum of the columns `by_words`, `by_name`, `by_file`,
      `by_quotes`, `by_edges` and `by_size`.

  - name: nodes_within
    description: >
      nodes_within(node_ids) gives the `node_id` of all that those nodes contain, at any depth.

  - name: neighbours
    description: >
      neighbours(node_ids) gives each symbol, section or view that is one edge from one of those
      nodes: `seed_id`, `node_id`, its `relation` to the seed (owner, member, base, subtype, caller,
      callee, override, overridden, user, used, test, view or documentation), and the `line` of it
      that names the seed.
