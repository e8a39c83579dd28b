models:
  - name: int_documents
    description: One row per Doc, Page or Paper, in a repository or added, that could be read.
  - name: int_sections
    description: One row per section of a document, page or paper.
  - name: int_section_links
    description: One row per section and target that it links to, as written.
  - name: int_sphinx_projects
    description: >
      One row per Doc, with the nearest folder above it that holds a `conf.py`, or else the
      repository's root. Labels are shared within that folder.
  - name: int_link_paths_resolved
    description: One row per document and path that it links to, with the document at that path.
  - name: int_link_labels_resolved
    description: One row per document and Sphinx label that it names, with the labelled section.
  - name: int_links_resolved
    description: One row per link that leads to a section. A link to a missing anchor has none.
  - name: int_links_unresolved
    description: One row per link in a repository to a path or an anchor that does not exist.
  - name: int_mentionable_symbols
    description: >
      One row per symbol that a code span could mean. Its scope lists the names around it, as in
      `<shop><src><cart><py><Cart>`, and a member's owner is its type.
  - name: int_mentions_resolved
    description: One row per code span that exactly one symbol fits.
  - name: int_documents_nodes
    description: One row per Doc and per Section, those of pages and papers included.
  - name: int_documents_edges
    description: One row per edge that contains, orders or leaves a section, apart from LINKS_TO.

unit_tests:
  - name: a_path_leads_to_a_file_its_page_or_its_folder
    model: int_link_paths_resolved
    given:
      - input: ref('int_documents')
        format: csv
        rows: |
          repo,path,name,directory,document_id
          r,docs/a/from.md,from.md,docs/a,00000000-0000-0000-0000-000000000001
          r,docs/b.md,b.md,docs,00000000-0000-0000-0000-000000000002
          r,docs/c/README.md,README.md,docs/c,00000000-0000-0000-0000-000000000003
          other,docs/d.md,d.md,docs,00000000-0000-0000-0000-000000000004
      - input: ref('int_sphinx_projects')
        rows:
          - {document_id: 00000000-0000-0000-0000-000000000001, root: docs}
      - input: ref('int_section_links')
        format: csv
        rows: |
          document_id,kind,target
          00000000-0000-0000-0000-000000000001,path,../b.html
          00000000-0000-0000-0000-000000000001,path,../c/
          00000000-0000-0000-0000-000000000001,doc,/b
          00000000-0000-0000-0000-000000000001,path,b.md
          00000000-0000-0000-0000-000000000001,path,../d.md
          00000000-0000-0000-0000-000000000001,path,../../../docs/b.md
    expect:
      format: csv
      rows: |
        target,target_document_id
        ../b.html,00000000-0000-0000-0000-000000000002
        ../c/,00000000-0000-0000-0000-000000000003
        /b,00000000-0000-0000-0000-000000000002

  - name: a_code_span_means_the_only_symbol_that_fits
    model: int_mentions_resolved
    given:
      - input: ref('int_sections')
        rows:
          - {repo: r, blob_key: 1, section: 0}
      - input: ref('stg_mentions')
        format: sql
        rows: |
          select 1 as blob_key, 0 as section, * from (values
              (1, [], 'run', false),
              (2, ['shop', 'Job'], 'run', false),
              (3, ['jobs'], 'run', false),
              (4, ['os'], 'run', false),
              (5, [], 'limit', true),
              (6, ['Job'], 'limit', false)
          ) as spans(line, qualifiers, name, is_word)
      - input: ref('int_mentionable_symbols')
        format: csv
        rows: |
          repo,name,kind,owner,scope,symbol_id
          r,run,method,Job,<shop><jobs><py><Job>,00000000-0000-0000-0000-000000000001
          r,run,function,,<shop><jobs><py>,00000000-0000-0000-0000-000000000002
          r,limit,field,Job,<shop><jobs><py><Job>,00000000-0000-0000-0000-000000000003
    expect:
      format: csv
      rows: |
        line,target_id
        2,00000000-0000-0000-0000-000000000001
        3,00000000-0000-0000-0000-000000000002
        6,00000000-0000-0000-0000-000000000003
