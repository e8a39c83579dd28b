macros:
  - name: python_module
    description: The name of the module at a path that has no extension.
  - name: python_name
    description: The dotted name of the module at a path, below a folder that is a given package.
  - name: python_prefixes
    description: A dotted specifier and each package above it. A relative one is only itself.
  - name: wildcard_match
    description: What the `*` of a tsconfig or package.json pattern stands for in a specifier.
