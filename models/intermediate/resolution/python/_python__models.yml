models:
  - name: int_python_roots
    description: >
      One row per folder that imports may start from, and the package that the folder is. A manifest
      or a framework declares it, or the layout implies it.
  - name: int_python_modules
    description: One row per Python file that can be imported, with its dotted name.
  - name: int_python_locations
    description: One row per module and per folder above one, as a path with no extension.
  - name: int_python_importable
    description: One row per such location and root above it, with its dotted name from there.
  - name: int_python_verdicts
    description: One row per import that leads to no module, with the reason.
  - name: int_python_links
    description: >
      One row per import that leads to a module of the graph, and per submodule of a package. An
      absolute import tries the roots above the importing file, nearest first, then those of the
      projects that its own can see.
