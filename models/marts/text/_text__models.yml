models:
  - name: kb_texts
    description: One row per distinct file content, the only place where source text is stored.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: bigint
        description: A hash of the content and of how it was read.
        constraints: [{type: not_null}]
      - name: content
        data_type: varchar
        description: The text, with LF line ends and no byte order mark.
        constraints: [{type: not_null}]
      - name: pages
        data_type: blob[]
        description: For a text of over 32 KB, its bytes again in pieces that are quick to cut.

  - name: kb_spans
    description: One row per node that has text, with the stretch that it covers.
    config:
      contract: {enforced: true}
    columns:
      - name: node_id
        data_type: uuid
        description: The node.
        constraints: [{type: not_null}]
      - name: text_id
        data_type: bigint
        description: Its text in kb_texts.
        constraints: [{type: not_null}]
      - name: text_start
        data_type: integer
        description: Where it starts in the text, in bytes of UTF-8 from 0.
        constraints: [{type: not_null}]
      - name: text_end
        data_type: integer
        description: Where it ends in the text, exclusive.
        constraints: [{type: not_null}]
      - name: byte_start
        data_type: integer
        description: Where it starts in the file, in bytes on disk from 0.
      - name: byte_end
        data_type: integer
        description: Where it ends in the file, exclusive.

  - name: kb_contents
    description: One row per node that has text, with that text.
    config:
      meta: {parquet: false}  # It repeats each text at every level of nesting.
      contract: {enforced: true}
    columns:
      - name: node_id
        data_type: uuid
        description: The node.
      - name: content
        data_type: varchar
        description: Its text.

  - name: kb_chunk_spans
    description: One row per chunk, with the stretch of text that kb_chunks cuts for it.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: A hash of its node and its position among that node's chunks.
        constraints: [{type: not_null}]
      - name: node_id
        data_type: uuid
        description: The innermost symbol or section that holds it, else its file or page.
        constraints: [{type: not_null}]
      - name: text_id
        data_type: bigint
        description: Its text in kb_texts.
        constraints: [{type: not_null}]
      - name: text_start
        data_type: integer
        description: Where it starts in the text, in bytes of UTF-8 from 0.
        constraints: [{type: not_null}]
      - name: text_end
        data_type: integer
        description: Where it ends in the text, exclusive.
        constraints: [{type: not_null}]
      - name: line_start
        data_type: integer
        description: The first line, counted from 1.
        constraints: [{type: not_null}]
      - name: line_end
        data_type: integer
        description: The last line.
        constraints: [{type: not_null}]
      - name: text_hash
        data_type: varchar
        description: The sha256 of its content.
        constraints: [{type: not_null}]

  - name: kb_chunks
    description: >
      One row per stretch of at most 2,000 bytes, cut at the ends of symbols and sections. A file's
      chunks hold all of its text once, apart from white space between them.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: A hash of its node and its position among that node's chunks.
      - name: repo
        data_type: varchar
        description: The name of the repository; empty outside any repository.
      - name: node_id
        data_type: uuid
        description: The innermost symbol or section that holds it, else its file or page.
      - name: path
        data_type: varchar
        description: >
          The path from the repository's root, with forward slashes; null where there is no file.
      - name: span_start
        data_type: integer
        description: The first line, counted from 1.
      - name: span_end
        data_type: integer
        description: The last line.
      - name: content
        data_type: varchar
        description: The text.
      - name: text_hash
        data_type: varchar
        description: The sha256 of its content.
      - name: git_sha
        data_type: varchar
        description: The short HEAD of the repository at the build, or 0000000 outside git.
      - name: module
        data_type: varchar
        description: The Odoo module of the nearest manifest above.
      - name: addon_kind
        data_type: varchar
        description: The policy zone; null where no rule matches.
      - name: edit_policy
        data_type: varchar
        description: What the zone allows, one of editable, overlay_only and no_touch.
