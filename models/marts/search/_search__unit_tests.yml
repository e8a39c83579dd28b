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
        size_bytes,is_test
        17,false
        9,true

  - name: a_term_lists_its_passages_within_each_shard
    model: kb_terms
    given:
      - input: ref('kb_nodes')
        rows:
          - {id: 00000000-0000-0000-0000-00000000000a, short_name: cat}
          - {id: 00000000-0000-0000-0000-00000000000b, short_name: dog}
      - input: ref('kb_passages')
        rows:
          - {passage: 1, node_id: 00000000-0000-0000-0000-00000000000a, content: fur f, rest: ur}
          - {passage: 16777217, node_id: 00000000-0000-0000-0000-00000000000b, content: fur, rest: ""}
    expect:
      rows:
        - {term: cat, passages: "[1]", shard: 0}
        - {term: fur, passages: "[1, 1]", shard: 0}
        - {term: dog, passages: "[16777217]", shard: 1}
        - {term: fur, passages: "[16777217]", shard: 1}
