models:
  - name: layers
    description: One row for each layer.
    columns:
      - name: layer
        data_tests: [unique, not_null]
      - name: files
        data_tests:
          - at_most:
              arguments: {most: most_files}
              config: {severity: warn}
  - name: layer_names
    columns:
      - {name: layer, data_type: text, constraints: [{type: not_null}, {type: unique}]}

unit_tests:
  - name: size_counts_the_files
    model: size
    given: [{input: ref('own_files'), rows: [{path: a}]}]
    expect: {rows: [{files: 1}]}
