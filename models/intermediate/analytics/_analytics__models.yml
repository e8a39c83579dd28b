models:
  - name: int_symbols_exposed
    description: One row per function or method that a library or a runtime may call.
  - name: int_names_unaccounted
    description: >
      One row per name of an unused function that some file's text holds more often than its declarations
      and its linked references explain.
