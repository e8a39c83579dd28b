macros:
  - name: package_name
    description: A package's name as its registry compares it.
  - name: property_entry
    description: One assignment, to put in front of a project's MSBuild properties.
  - name: property_value
    description: The value of the MSBuild property that an expression names; empty where it is unset.
  - name: msbuild_property
    description: The value of an MSBuild property with a fixed, lower-case name; null where it is empty.
  - name: expand_msbuild
    description: A text with each `$(Name)` replaced. Case is ignored, and an unset property is empty.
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
    description: The body of a recursive CTE that applies the rows of `steps` to properties, in turn.
