sources:
  - name: typescript
    description: >
      What tsconfig.json and jsconfig.json files say of imports. The columns are declared and
      described in `codekb_extract.code.languages.typescript.config`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: typescript_options
        description: One row per blob and value of a setting.
