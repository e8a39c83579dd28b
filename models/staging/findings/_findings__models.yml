models:
  - name: stg_abstract_members
    description: One row per member that a type leaves to its subtypes.
  - name: stg_optional_names
    description: One row per file and name that may be missing unharmed if it is not called.
  - name: stg_call_forms
    description: One row per call that passes more, or less, than a plain list of arguments.
  - name: stg_excuses
    description: >
      One row per stretch of lines in which some rules do not apply, because a comment says so or
      the code expects to fail.
  - name: stg_ignore_settings
    description: One row per rule and pattern of paths under `[findings]` in `codekb.toml`.
  - name: stg_implementers
    description: One row per type that must have the abstract members of its bases, or of one interface.
  - name: stg_imported_names
    description: One row per name that an import takes, where `stg_code_imports` has only the module.
  - name: stg_open_types
    description: One row per type that may have other members than its text and its bases show.
  - name: stg_signatures
    description: One row per function or type whose parameters are certain.
  - name: stg_unread_files
    description: One row per link, and per file that the settings or a sparse checkout leave out.
  - name: stg_unseen_names
    description: One row per glob for names that a `.gitignore` hides or a schema declares.
