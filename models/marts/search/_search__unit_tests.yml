unit_tests:
  - name: a_passage_stops_at_its_first_method_and_gains_what_its_text_lacks
    model: kb_passages
    given:
      - input: ref('kb_nodes')
        rows:
          - {id: 00000000-0000-0000-0000-000000000001, repo: r, path: a.java, type: Symbol,
             kind: class, name: A, attrs: '{"doc": "Holds f."}'}
          - {id: 00000000-0000-0000-0000-000000000002, repo: r, path: a.java, type: Symbol,
             kind: method, name: A.f, attrs: '{"test": true}'}
      - input: ref('kb_spans')
        rows:
          - {node_id: 00000000-0000-0000-0000-000000000001, text_id: 1, text_start: 0, text_end: 14}
          - {node_id: 00000000-0000-0000-0000-000000000002, text_id: 1, text_start: 8, text_end: 13}
      - input: ref('kb_texts')
        rows:
          - {id: 1, content: "class A{f(){}}"}
    expect:
      format: csv
      rows: |
        passage,size_bytes,is_test
        1,17,false
        2,9,true

  - name: unchanged_passages_keep_their_words_under_new_numbers_unless_they_changed_places
    model: kb_terms
    given:
      - input: ref('kb_nodes')
        format: csv
        rows: |
          id,short_name
          00000000-0000-0000-0000-00000000000a,cat
          00000000-0000-0000-0000-00000000000b,dog
          00000000-0000-0000-0000-00000000000c,elk
          00000000-0000-0000-0000-00000000000d,fox
      - input: ref('kb_passages')
        format: csv
        rows: |
          passage,node_id,text_hash,content
          1,00000000-0000-0000-0000-00000000000a,00000000-0000-0000-0000-000000000002,fur
          2,00000000-0000-0000-0000-00000000000b,00000000-0000-0000-0000-000000000001,fur
          3,00000000-0000-0000-0000-00000000000c,00000000-0000-0000-0000-000000000001,fur
          4,00000000-0000-0000-0000-00000000000d,00000000-0000-0000-0000-000000000001,fur
      - input: ref('stg_last_passages')
        format: csv
        rows: |
          passage,node_id,text_hash,short_name
          1,00000000-0000-0000-0000-00000000000b,00000000-0000-0000-0000-000000000001,dog
          2,00000000-0000-0000-0000-00000000000d,00000000-0000-0000-0000-000000000001,fox
          3,00000000-0000-0000-0000-00000000000c,00000000-0000-0000-0000-000000000001,elk
          4,00000000-0000-0000-0000-00000000000a,00000000-0000-0000-0000-000000000001,cat
      - input: ref('stg_last_terms')
        rows:
          - {term: fur, passages: "[1, 2, 3, 4]"}
          - {term: old, passages: "[1, 1, 2, 3]"}
          - {term: lost, passages: "[4]"}
    expect:
      rows:
        - {term: cat, passages: "[1]"}
        - {term: fox, passages: "[4]"}
        - {term: fur, passages: "[1, 2, 3, 4]"}
        - {term: old, passages: "[2, 2, 3]"}
