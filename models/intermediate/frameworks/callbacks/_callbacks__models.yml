models:
  - name: int_callback_edges
    description: One row per symbol that passes on an object literal of another file, and function in that object.
