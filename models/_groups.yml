# The subjects by which the lineage site lists the models. dbt_project.yml assigns them by folder.
groups:
  - name: core
    description: Files, folders, text and zones, and the tables of the graph itself.
    owner: &owner {name: codekb}
  - {name: code, description: The facts and the symbols of source code., owner: *owner}
  - {name: resolver, description: Links references to declarations in every language., owner: *owner}
  - {name: languages, description: What the resolver must know of one language., owner: *owner}
  - {name: odoo, description: "Odoo's modules, models, views and assets.", owner: *owner}
  - {name: documents, description: Sections and their links., owner: *owner}
  - {name: sql, description: SQL files and dbt projects., owner: *owner}
  - {name: packages, description: Projects and their dependencies., owner: *owner}
  - {name: history, description: Past versions., owner: *owner}
  - {name: web, description: Web pages and papers., owner: *owner}
  - {name: frameworks, description: "Uses of frameworks, and the wiring that they give.", owner: *owner}
  - {name: search, description: "Passages, terms and vectors.", owner: *owner}
  - {name: questions, description: Table functions and views that answer questions., owner: *owner}
