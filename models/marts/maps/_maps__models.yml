models:
  - name: folder_map
    description: >-
      One row per component of a folder, such as `shop/src`, or of the whole graph, the largest first. A
      component is a file or a folder directly inside it. A folder that holds more than half of the code is
      replaced by what it holds. The dependencies of test files are left out.
    columns:
      - name: id
        description: Its node.
      - name: type
        description: The node's type.
      - name: name
        description: Its path, starting with the name of its repository.
      - name: files
        description: How many files it holds.
      - name: symbols
        description: How many symbols it holds.
      - name: test_symbols
        description: How many of those are in test files.
      - name: needs
        description: The `name` of each other row that it depends on, with the number of `edges`, the most first.

  - name: symbol_map
    description: One row per symbol directly inside a file or a type, in the form of `folder_map`.
    columns:
      - name: id
        description: Its node.
      - name: type
        description: The node's type.
      - name: name
        description: Its name within the file.
      - name: files
        description: How many files it holds.
      - name: symbols
        description: How many symbols it holds.
      - name: test_symbols
        description: How many of those are in test files.
      - name: needs
        description: The `name` of each other row that it depends on, with the number of `edges`, the most first.

  - name: edges_of
    description: One row per edge of a node, with the node at its other end.
    columns:
      - name: edge_type
        description: The edge's type.
      - name: is_outward
        description: Whether the edge starts at the given node.
      - name: name
        description: The full name.
      - name: kind
        description: A symbol's kind, or else the node's type.
      - name: path
        description: Its file.
      - name: line
        description: Its first line.
      - name: edit_policy
        description: Whether it may be edited.
      - name: repo
        description: The repository's name.
      - name: id
        description: Its node.
      - name: lines
        description: The lines of the edge's source that name its target.

  - name: names_in
    description: One row per place in a file at which a node is declared or named.
    columns:
      - name: first_line
        description: The first line on which the name may stand.
      - name: last_line
        description: The last such line.
      - name: word
        description: The name as it is usually written. An alias differs.
      - name: is_placed
        description: Whether the line is known exactly.
      - name: name
        description: The node's full name.
      - name: id
        description: The node.

  - name: names_like
    description: One row per node whose name holds a text, in any letter case, the likeliest first.
    columns:
      - name: name
        description: The full name.
      - name: kind
        description: A symbol's kind, or else the node's type.
      - name: path
        description: Its file.
      - name: line
        description: Its first line.
      - name: edit_policy
        description: Whether it may be edited.
      - name: repo
        description: The repository's name.
      - name: id
        description: Its node.

  - name: central_types
    description: One row per type that other files use, the most used first. Tests do not count.
    columns:
      - name: name
        description: The full name.
      - name: kind
        description: A symbol's kind, or else the node's type.
      - name: path
        description: Its file.
      - name: line
        description: Its first line.
      - name: edit_policy
        description: Whether it may be edited.
      - name: repo
        description: The repository's name.
      - name: id
        description: Its node.
      - name: users
        description: How many other files use it or a member of it.
