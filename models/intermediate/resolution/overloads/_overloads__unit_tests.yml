unit_tests:
  - name: only_functions_that_leave_a_choice_are_listed_and_a_private_one_names_its_type
    model: int_functions
    given:
      - {input: ref('stg_c_templates'), rows: []}
      - {input: ref('language_families'), rows: []}
      - input: ref('int_entities')
        format: csv
        rows: |
          entity_id,role,is_overloadable,type_arity,node_id
          1,function,true,0,00000000-0000-0000-0000-000000000001
          2,function,false,1,
          3,function,false,0,
          4,constructor,false,0,
      - input: ref('int_definitions')
        format: csv
        rows: |
          definition_id,entity_id,parent_id,role
          9,9,,type
          1,1,9,function
          2,2,9,function
          3,3,9,function
          4,4,9,constructor
      - input: ref('stg_symbols')
        rows: [{node_id: 00000000-0000-0000-0000-000000000001, visibility: private}]
      - {input: ref('int_parameters'), rows: []}
    expect:
      rows:
        - {function_id: 1, private_to_id: 9}
        - {function_id: 2, private_to_id: null}

  - name: an_implicit_conversion_also_takes_subtypes_and_null
    description: The operator converts 100 to 200, and 101 extends 100.
    model: int_conversions
    overrides:
      macros: {library_key: "0"}
    given:
      - input: ref('int_entities')
        rows:
          - {entity_id: 1, name: implicit operator, declared: '[{place: "", entity_id: 200, slot: null}]'}
      - input: ref('int_parameters')
        rows: [{function_id: 1, term: '[{place: "", entity_id: 100, slot: null}]'}]
      - input: ref('int_ancestors')
        rows: [{type_id: 101, ancestor_id: 100}]
      - {input: ref('int_type_traits'), rows: []}
    expect:
      rows:
        - {from_id: 100, to_id: 200}
        - {from_id: 101, to_id: 200}
        - {from_id: 0, to_id: 200}

  - name: an_extension_method_is_out_of_scope_until_its_namespace_is_imported
    model: int_extensions_out_of_scope
    given:
      - {input: ref('int_kotlin_extensions_unseen'), rows: []}
      - {input: ref('int_duplicate_types_chosen'), rows: []}
      - input: ref('int_definitions')
        format: csv
        rows: |
          definition_id,entity_id,parent_id,name,role,is_extension,is_library
          1,100,,Tools,namespace,false,false
          2,2,1,Extensions,type,false,false
          3,3,2,Shout,function,true,false
      - input: ref('stg_code_calls')
        rows: [{file_id: 7, name: Shout}, {file_id: 8, name: Shout}]
      - input: ref('int_containers_in_scope')
        rows: [{file_id: 7, container_id: 100}]
      - {input: ref('int_file_projects'), rows: []}
      - {input: ref('int_project_sets_visible'), rows: []}
    expect:
      rows: [{file_id: 8, function_id: 3}]

  - name: a_signature_has_each_parameter_the_result_and_their_number
    model: int_signatures
    overrides:
      macros: {library_key: "0"}
    given:
      - input: ref('int_entities')
        rows:
          - {entity_id: 1, role: function, is_overloadable: true,
            declared: '[{place: "", entity_id: 200, slot: null}]'}
      - input: ref('int_parameters')
        rows: [{function_id: 1, position: 0, term: '[{place: "", entity_id: 100, slot: null}]'}]
      - {input: ref('int_ancestors'), rows: []}
    expect:
      rows:
        - entity_id: 1
          signature: >-
            [{place: "0", entity_id: 100, slot: null}, {place: "r", entity_id: 200, slot: null},
            {place: "n", entity_id: 0, slot: null}]
