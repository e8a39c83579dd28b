models:
  - name: stg_web_sources
    description: One row per URL or file that was added.
  - name: stg_web_pages
    description: One row per source and page or paper that it has stored.
  - name: stg_web_aliases
    description: One row per other address of a stored page.
  - name: stg_web_failures
    description: One row per address that the latest crawls could not fetch, and per crawl cut short.
  - name: stg_page_details
    description: One row per blob that is a web page.
  - name: stg_paper_details
    description: One row per blob that is a readable PDF.
