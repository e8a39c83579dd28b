sources:
  - name: typescript
    description: >
      What tsconfig.json and jsconfig.json files say of imports, and what scripts make global.
      The columns are declared and described in `codekb_extract.subjects.code.languages.typescript`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: typescript_options
        description: One row per blob and value of a setting.
      - name: typescript_globals
        description: One row per blob and declaration that needs no import.
