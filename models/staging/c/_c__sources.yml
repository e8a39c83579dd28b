sources:
  - name: c
    description: What only the readers of C, C++ and their build files say of a file.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: c_linkages
        description: One row per prototype, and per definition that a prototype may stand for.
      - name: c_templates
        description: One row per function template that needs type arguments or has a constraint.
      - name: c_include_folders
        description: One row per folder that a build file puts on the include path.

models:
  - name: stg_c_linkages
    description: One row per prototype or linkable definition in an indexed file.
  - name: stg_c_templates
    description: One row per such template in an indexed file.
  - name: stg_c_include_folders
    description: One row per include folder of a CMake file or a compilation database.
