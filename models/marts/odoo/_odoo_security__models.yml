models:
  - name: odoo_access
    description: One row per active access right, after all updates.
    config:
      contract: {enforced: true}
    columns:
      - name: xml_id
        data_type: varchar
        description: Its full XML id, if it has one.
      - name: model
        data_type: varchar
        description: The dotted name of its model; null if no indexed class has that model.
      - name: group_xml_id
        data_type: varchar
        description: The group that has it; null for everyone, and `?` where the source does not tell.
      - name: perm_read
        data_type: boolean
        description: Whether it allows reading.
      - name: perm_write
        data_type: boolean
        description: Whether it allows writing.
      - name: perm_create
        data_type: boolean
        description: Whether it allows creating.
      - name: perm_unlink
        data_type: boolean
        description: Whether it allows deleting.
      - name: model_xml_id
        data_type: varchar
        description: The XML id by which it names its model.
      - name: updated_by
        data_type: varchar[]
        description: The modules that update it.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: module
        data_type: varchar
        description: The Odoo module that declares it, or the first that updates it if that module is absent.
      - name: path
        data_type: varchar
        description: The path of that file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: node_id
        data_type: uuid
        description: Its Record node, if it has one.

  - name: odoo_rules
    description: One row per active record rule, after all updates.
    config:
      contract: {enforced: true}
    columns:
      - name: xml_id
        data_type: varchar
        description: Its full XML id, if it has one.
      - name: model
        data_type: varchar
        description: The dotted name of its model; null if no indexed class has that model.
      - name: group_xml_ids
        data_type: varchar[]
        description: Its groups; empty for a global rule. `?` stands for those that the source does not tell.
      - name: domain
        data_type: varchar
        description: The domain that records must match.
      - name: perm_read
        data_type: boolean
        description: Whether it applies to reading.
      - name: perm_write
        data_type: boolean
        description: Whether it applies to writing.
      - name: perm_create
        data_type: boolean
        description: Whether it applies to creating.
      - name: perm_unlink
        data_type: boolean
        description: Whether it applies to deleting.
      - name: model_xml_id
        data_type: varchar
        description: The XML id by which it names its model.
      - name: updated_by
        data_type: varchar[]
        description: The modules that update it.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: module
        data_type: varchar
        description: The Odoo module that declares it, or the first that updates it if that module is absent.
      - name: path
        data_type: varchar
        description: The path of that file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: node_id
        data_type: uuid
        description: Its Record node, if it has one.

  - name: odoo_groups
    description: One row per group, after all updates.
    config:
      contract: {enforced: true}
    columns:
      - name: xml_id
        data_type: varchar
        description: Its full XML id.
      - name: implied_xml_ids
        data_type: varchar[]
        description: The groups that it implies directly.
      - name: title
        data_type: varchar
        description: Its name in the user interface.
      - name: updated_by
        data_type: varchar[]
        description: The modules that update it.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: module
        data_type: varchar
        description: The Odoo module that declares it, or the first that updates it if that module is absent.
      - name: path
        data_type: varchar
        description: The path of that file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: node_id
        data_type: uuid
        description: Its Record node, if it has one.

  - name: odoo_restricted_fields
    description: One row per field of a merged model that only certain groups may read and write.
    config:
      contract: {enforced: true}
    columns:
      - name: model
        data_type: varchar
        description: The dotted name of the model.
      - name: field
        data_type: varchar
        description: The name of the field.
      - name: group_xml_ids
        data_type: varchar[]
        description: The entries of its `groups`. One that starts with `!` shuts that group out.
      - name: related_to
        data_type: varchar
        description: The field whose groups a related field takes over.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: module
        data_type: varchar
        description: The Odoo module that gives the groups.
      - name: path
        data_type: varchar
        description: The path of that file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
      - name: node_id
        data_type: uuid
        description: The Field node that gives the groups.

  - name: odoo_permissions
    description: '`odoo_permissions(model)` gives one row per group, access right, rule and restricted field of a model.'
    columns:
      - name: kind
        data_type: varchar
        description: group, right, rule or field.
      - name: name
        data_type: varchar
        description: Its XML id, the name of the field, or `everyone`.
      - name: perm_read
        data_type: boolean
        description: Whether the group or the right allows reading, or the rule applies to it.
      - name: perm_write
        data_type: boolean
        description: Whether the group or the right allows writing, or the rule applies to it.
      - name: perm_create
        data_type: boolean
        description: Whether the group or the right allows creating, or the rule applies to it.
      - name: perm_unlink
        data_type: boolean
        description: Whether the group or the right allows deleting, or the rule applies to it.
      - name: group_xml_ids
        data_type: varchar[]
        description: Its groups. For a group, those that it implies and that have a right.
      - name: rights
        data_type: varchar[]
        description: The access rights that a group has.
      - name: rules
        data_type: varchar[]
        description: The rules that apply to a group, including the global ones.
      - name: domain
        data_type: varchar
        description: A rule's domain.
      - name: inherited_from
        data_type: varchar
        description: The delegate model that a rule is for, or the field whose groups a related field has.
      - name: updated_by
        data_type: varchar[]
        description: The modules that update it.
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: path
        data_type: varchar
        description: The path of its file, from the repository's root.
      - name: line
        data_type: integer
        description: The line on which it starts.
