models:
  - name: kb_unresolved
    description: >
      One row per reference that is not linked. It holds every call, base and import, and those
      other mentions that were sought in vain, or that could have meant a symbol of their name.
    config:
      contract: {enforced: true}
    columns:
      - name: repo
        data_type: varchar
        description: The repository that holds the reference.
      - name: path
        data_type: varchar
        description: The file that holds it.
      - name: line
        data_type: integer
        description: The line of its name. A mention is listed once for each symbol that makes it.
      - name: node_id
        data_type: uuid
        description: The node that the edge would have started at.
      - name: name
        data_type: varchar
        description: The last part of the name as written.
      - name: type
        data_type: varchar
        description: The kind of edge that it would have been, such as CALLS or EXTENDS.
      - name: reason
        data_type: varchar
        description: >
          external where it leads out of the graph, missing where it must lead into the graph and
          nothing is there, ambiguous where several targets fit equally, and unknown where its
          receiver's type or its target could not be worked out.
        constraints:
          - type: check
            expression: reason in ('external', 'missing', 'ambiguous', 'unknown')
      - name: failed_at
        data_type: varchar
        description: >
          The name that was sought in the graph and not found, after following aliases: `shop` for
          a call of `total` that came from `import shop`. Null where no search could be made.
      - name: sought_in
        data_type: varchar[]
        description: >
          For a member, the names of the types or the Odoo models on which it was named. The name of
          an anonymous type is empty.

  - name: kb_receivers
    description: >
      One row per edge to a member and class of the object on which that member is used. An edge
      has no row if one of its uses is on an object that may be of any subclass of the member's own.
    config:
      contract: {enforced: true}
    columns:
      - {name: file_id, data_type: bigint, description: The hash of the file that has the use.}
      - {name: src_id, data_type: uuid, description: The node that uses the member.}
      - {name: dst_id, data_type: uuid, description: The member.}
      - name: class_id
        data_type: uuid
        description: The object's class. For a model that a framework assembles, its first class.
      - {name: receiver, data_type: varchar, description: "One of self, super and other."}
