exposures:
  - name: command_line
    label: codekb commands and Python API
    type: application
    description: "`codekb callers`, `search` and the rest, and the same methods on `codekb.open()`."
    owner: &owner {name: codekb}
    depends_on:
      - ref('callers')
      - ref('callees')
      - ref('implementations')
      - ref('dependencies')
      - ref('impact')
      - ref('path')
      - ref('find')
      - ref('outline')
      - ref('kb_contents')
      - ref('kb_problems')
      - ref('odoo_model')

  - name: mcp_server
    label: MCP server
    type: application
    description: "`codekb mcp`, through which coding agents search the graph and ask it questions."
    owner: *owner
    depends_on:
      - ref('kb_nodes')
      - ref('kb_edges')
      - ref('kb_contents')
      - ref('callers')
      - ref('impact')

  - name: postgres
    label: PostgreSQL and Supabase
    type: application
    description: "`codekb publish`, which keeps the specifications' tables in line with the graph."
    owner: *owner
    depends_on:
      - ref('kb_nodes')
      - ref('kb_edges')
      - ref('kb_chunks')
      - ref('code_nodes')
      - ref('code_edges')

  - name: notebook
    label: The analyst's notebook
    type: notebook
    description: "`notebooks/tour.ipynb`: SQL on the graph and on its Parquet, with plots."
    owner: *owner
    depends_on:
      - ref('kb_nodes')
      - ref('kb_coupling')
      - ref('kb_symbol_fan')
      - ref('odoo_footprint')
