models:
  - name: int_holders_exposed
    description: One row per type or impl block whose methods a library may call.
  - name: int_symbols_exposed
    description: One row per function or method that a library or a runtime may call.
  - name: int_function_names
    description: One row per name of a function or method, with the word that stands for it in text.
  - name: int_words_unaccounted
    description: >
      One row per file and function's name that its text holds more often than its declarations and
      its linked references explain. A word that ends in an underscore counts too.
  - name: int_names_unaccounted
    description: One row per name of a function that some file's text may mean, with no edge to show it.
