models:
  - name: kb_symbols
    description: One row per Symbol node, with Gimbal's properties as columns.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: Its node.
      - name: repo
        data_type: varchar
        description: The name of the repository; empty outside any repository.
      - name: path
        data_type: varchar
        description: >
          The path from the repository's root, with forward slashes; null where there is no file.
      - name: name
        data_type: varchar
        description: The bare name as written.
      - name: full_name
        data_type: varchar
        description: The name with its module or namespace.
      - name: kind
        data_type: varchar
        description: Such as function, method, class, field or comment.
      - name: signature
        data_type: varchar
        description: The declaration without its body.
      - name: visibility
        data_type: varchar
        description: Such as public, private, protected, internal or crate.
      - name: language
        data_type: varchar
        description: The language, in lower case.
      - name: content
        data_type: varchar
        description: Its source text, with LF line ends.
      - name: line_start
        data_type: integer
        description: The first line, counted from 1.
      - name: line_end
        data_type: integer
        description: The last line.
      - name: byte_start
        data_type: integer
        description: Where it starts in the file, in bytes on disk from 0.
      - name: byte_end
        data_type: integer
        description: Where it ends in the file, exclusive.
      - name: modifiers
        data_type: varchar[]
        description: Such as static or async.
      - name: return_type
        data_type: varchar
        description: The declared type of its result or value, as written.
      - name: attributes
        data_type: varchar[]
        description: Its attributes, annotations or decorators, as written.
      - name: doc
        data_type: varchar
        description: Its doc comment or docstring.
      - name: is_test
        data_type: boolean
        description: Whether it is test code, by its language's conventions.
      - name: module
        data_type: varchar
        description: The Odoo module of the nearest manifest above.
      - name: edit_policy
        data_type: varchar
        description: What the zone allows, one of editable, overlay_only and no_touch.

  - name: kb_partial_types
    description: One row per part of a C# partial type.
    config:
      contract: {enforced: true}
    columns:
      - name: part_id
        data_type: uuid
        description: The Symbol of this part.
        constraints: [{type: not_null}]
      - name: type_id
        data_type: uuid
        description: The Symbol of the first part, which stands for the type in code_nodes.
        constraints: [{type: not_null}]

  - name: code_nodes
    description: ADR-015's nodes, for every language. The parts of a partial type are one Type.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: The id of the node in kb_nodes.
      - name: node_type
        data_type: varchar
        description: Solution, Project, Namespace, Type, Member or File.
      - name: name
        data_type: varchar
        description: The bare name; .ctor for a constructor.
      - name: full_name
        data_type: varchar
        description: The name with its namespace.
      - name: file_path
        data_type: varchar
        description: >
          The path from the repository's root, with forward slashes; null where there is no file.
      - name: line_number
        data_type: integer
        description: The first line, counted from 1.
      - name: properties
        data_type: json
        description: The node's attrs, with its kind and language.
      - name: workspace_path
        data_type: varchar
        description: The absolute path of the working tree, which keeps worktrees apart.
      - name: indexed_at
        data_type: timestamp
        description: When it last changed, in UTC.

  - name: code_edges
    description: ADR-015's edges, between the rows of code_nodes.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: A hash of source, target and type, as in kb_edges.
      - name: edge_type
        data_type: varchar
        description: One of contains, declares, inherits, implements, references, calls and uses.
      - name: source_id
        data_type: uuid
        description: The node that it starts at.
      - name: target_id
        data_type: uuid
        description: The node that it points to.
      - name: properties
        data_type: json
        description: The edge's attrs.
