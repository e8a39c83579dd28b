models:
  - name: name_matches
    description: >
      `name_matches(wanted)`: one row per node that a name, a path, `path:line` or ids joined by
      commas can mean. The lowest `tier` is the likeliest meaning.
  - name: named
    description: >
      `named(wanted)`: one row per node of the likeliest tier. Rows that share a `meaning` are one
      thing, such as the parts of a partial type. Every other function takes its subject from this.
  - name: find
    description: >
      `find(wanted)`: one row per node that bears the name, with a `handle` that names it alone.
  - name: near_names
    description: "`near_names(wanted)`: up to five names that are spelled almost like it."
  - name: contents
    description: "`contents(wanted)`: one row per node inside it at any depth, in the order of the tree."
  - name: outline
    description: "`outline(wanted)`: the folders, files, symbols, sections and views among its contents."
  - name: parents
    description: "`parents(wanted)`: one row per node around it, from the nearest to the repository."
  - name: siblings
    description: "`siblings(wanted)`: the previous and the next symbol or section."
  - name: members
    description: "`members(wanted)`: one row per node that it directly holds or declares."
