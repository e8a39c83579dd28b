models:
  - name: kb_sections
    description: One row per Section node of a document, page or paper, with Gimbal's properties.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: Its node.
      - name: repo
        data_type: varchar
        description: The name of the repository; empty for what was added.
      - name: path
        data_type: varchar
        description: The document's path from the repository's root; null for what was added.
      - name: name
        data_type: varchar
        description: The same as `heading`, under the name that `kb_symbols` uses.
      - name: heading
        data_type: varchar
        description: The heading without its markup, or `(preamble)` for the text before the first.
      - name: level
        data_type: integer
        description: The heading's level, from 1; 0 for a preamble.
      - name: content
        data_type: varchar
        description: Its text from the heading on, with its subsections.
      - name: line_start
        data_type: integer
        description: The first line, counted from 1. For a page or a paper, a line of the extracted text.
      - name: line_end
        data_type: integer
        description: The last line of its last subsection.
      - name: full_name
        data_type: varchar
        description: The headings that lead to it, joined by ` > `, after the URL where it has no file.
      - name: format
        data_type: varchar
        description: One of markdown, mdx, rst, asciidoc, html, pdf and text.
      - name: url
        data_type: varchar
        description: The address of the page or paper that was added.
      - name: anchor
        data_type: varchar
        description: What a link puts after `#` to reach it.
      - name: page
        data_type: integer
        description: In a paper, the page that it starts on, counted from 1.
      - name: module
        data_type: varchar
        description: The Odoo module that holds the document.
      - name: edit_policy
        data_type: varchar
        description: One of editable, overlay_only and no_touch.
