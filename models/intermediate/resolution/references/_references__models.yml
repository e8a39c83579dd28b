models:
  - name: int_calls_resolved
    description: >
      One row per named call and target. Creating an object calls the one constructor that fits, or
      else the type.
  - name: int_references
    description: >
      One row per call or mention and target. `dst_id` is null where there is no node to link to.
  - name: int_references_unresolved
    description: >
      One row per call that is not linked, and per other mention that could have meant a symbol,
      with why.
  - name: int_base_references
    description: One row per base that the source names, with its edge or the reason for none.
  - name: int_overrides
    description: One row per member and nearest member that it overrides through each direct base.
  - name: int_imports_resolved
    description: One row per import and file that it leads to, if any.

unit_tests:
  - name: a_union_has_a_target_for_each_type_and_a_tie_is_ambiguous
    model: int_calls_resolved
    given:
      - input: ref('stg_code_calls')
        rows:
          - {call_id: 1, callee_id: 1, name: run}
          - {call_id: 2, callee_id: 2, name: put}
      - input: ref('int_values_round_4')
        format: csv
        rows: |
          expression_id,owner_id,target_id,position
          1,100,10,0
          1,200,20,0
          2,100,11,0
          2,100,12,0
          2,100,13,0
      - input: ref('int_choices_round_4')
        format: sql
        rows: select 2 as call_id, [11, 12] as function_ids
      - input: ref('int_entities')
        format: csv
        rows: |
          entity_id,role,is_overloadable,is_conditional
          10,function,false,false
          20,function,false,false
          11,function,true,false
          12,function,true,false
          13,function,true,false
      - input: ref('int_constructors')
        rows: []
    expect:
      format: csv
      rows: |
        call_id,target_id,is_ambiguous
        1,10,false
        1,20,false
        2,11,true
        2,12,true
