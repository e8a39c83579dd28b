models:
  - name: int_web_pages
    description: One row per URL that is stored, however many sources hold it.
  - name: int_web_contents
    description: One row per stored page or paper, in the shape of `int_contents`.
  - name: int_domains
    description: One row per added URL that has pages.
  - name: int_link_urls_resolved
    description: One row per URL that a section links to and that is a stored page or paper.
  - name: int_papers
    description: One row per Paper, in a repository or added, with what identifies it.
  - name: int_paper_citations
    description: One row per paper and other indexed paper that its bibliography names.
  - name: int_web_nodes
    description: One row per Domain, Page and Paper. Their sections are in `int_documents_nodes`.
  - name: int_web_edges
    description: One row per page in a domain, link to a page, and citation.
  - name: int_web_problems
    description: One row per address that could not be fetched, and per crawl that was cut short.

unit_tests:
  - name: a_url_means_its_own_page_before_an_alias_or_a_near_spelling
    model: int_link_urls_resolved
    given:
      - input: ref('int_documents')
        format: csv
        rows: |
          url,document_id
          https://example.org/a,00000000-0000-0000-0000-000000000001
          https://example.org/a/,00000000-0000-0000-0000-000000000002
          https://example.org/b/,00000000-0000-0000-0000-000000000003
      - input: ref('stg_web_aliases')
        format: csv
        rows: |
          alias,url
          https://example.org/a,https://example.org/b/
          https://example.org/old,https://example.org/b/
      - input: ref('int_section_links')
        format: csv
        rows: |
          kind,target
          url,https://example.org/a
          url,https://example.org/a/
          url,http://example.org/b
          url,https://example.org/old
          url,https://example.org/c
    expect:
      format: csv
      rows: |
        target,target_document_id
        https://example.org/a,00000000-0000-0000-0000-000000000001
        https://example.org/a/,00000000-0000-0000-0000-000000000002
        http://example.org/b,00000000-0000-0000-0000-000000000003
        https://example.org/old,00000000-0000-0000-0000-000000000003
