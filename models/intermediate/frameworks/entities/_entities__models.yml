models:
  - name: int_orm_uses
    description: >
      One row per use of an object-relational mapper, with the class that it is about and the names
      that it gives.
  - name: int_orm_tables
    description: >
      One row per entity and name of its table. A name that the code gives goes before the
      framework's default. `name` is null for an entity with no table of its own.
  - name: int_orm_fields
    description: One row per entity, field that it has, inherits or embeds, and column that it may be stored in.
  - name: int_orm_references
    description: >
      One row per entity and table, field and column, or query and model, by name. `is_loose` says
      that the database may have that name in snake case.
