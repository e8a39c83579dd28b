models:
  - name: int_csharp_modules
    description: One row per C# file, with the module that holds the global usings of its projects.
  - name: int_csharp_links
    description: >
      One row per namespace or alias that a project file gives all its sources, and per set of linked
      files whose global usings a project takes.
  - name: int_razor_links
    description: >
      What each Razor file sees with no `@using` of its own, and the namespace of each component.
