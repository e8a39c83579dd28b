macros:
  - name: package_name
    description: A package's name as its registry compares it.
  - name: expand_msbuild
    description: >
      A text with each `$(Name)` replaced from a map. Case is ignored, and an unset property is empty.
  - name: expand_maven
    description: A text with each `${name}` replaced from a map. An unset property stays as written.
  - name: expand_references
    description: A text with each match of a pattern replaced by an expression of `part`.
  - name: condition_holds
    description: Whether all the comparisons of any alternative in an MSBuild condition hold.
  - name: msbuild_path
    description: >
      The path that an MSBuild path means. Properties that hold a folder start with a slash,
      which stands for the repository's root.
  - name: with_this_directory
    description: A text with the one property filled in whose value depends on the file that quotes it.
  - name: evaluate_properties
    description: The body of a recursive CTE that applies the rows of `steps` to a map, in turn.
