{#-
    No step of the resolver has two rows for one key. A repeated key multiplies the rows of every
    later join, which the `distinct` at the end would hide. Only the `dev` target runs this.
    It is one test for all the models, since dbt parses each test even where it is disabled.
-#}
{%- set keys = {
    'int_file_projects': 'file_id',
    'int_project_sets_visible': 'viewer_set, visible_set',
    'int_source_roots': 'file_id',
    'int_duplicate_types_chosen': 'file_id, container_id, name',
    'int_partial_types': 'definition_id',
    'int_definitions': 'definition_id',
    'int_submodules': 'container_id, name, entity_id',
    'int_bindings': 'container_id, name, entity_id, preference',
    'int_path_starts': 'path_id, start_id',
    'int_path_starts_shared': 'path_id, start_id',
    'int_scope_chains': 'start_id, container_id',
    'int_paths_resolved': 'path_id, entity_id, enclosing_type_id, sought_in_id',
    'int_path_targets': 'entity_id',
    'int_containers_included': 'container_id, included_id',
    'int_star_closure': 'container_id, included_id',

    'int_c_includes': 'file_id, specifier, target_file_id',
    'int_c_files_seen': 'file_id, seen_file_id',
    'int_c_rivals': 'entity_id',
    'int_c_unseen': 'file_id, entity_id',
    'int_c_prototypes': 'prototype_id, definition_id',

    'int_types': 'type_id',
    'int_entities': 'entity_id',
    'int_parameters': 'function_id, position',
    'int_constructors': 'type_id, entity_id, inherited_id, operator_id',
    'int_bases': 'type_id, position',
    'int_ancestors': 'type_id, ancestor_id',
    'int_union_alternatives': 'type_id, alternative_id, arguments',
    'int_type_traits': 'entity_id',
    'int_descriptors': 'entity_id',
    'int_own_members': 'owner_id, name, entity_id, preference, is_attached',
    'int_member_providers': 'owner_id, alternative_id, provider_id, arguments',
    'int_cross_unit_members': 'entity_id',

    'int_parameter_types': 'expression_id',
    'int_held_types': 'expression_id, field_id',

    'int_self_types': 'expression_id, class_id, self_id',
    'int_super_lookups': 'owner_id, self_id, name',
    'int_chain_starts': 'expression_id, head_id',
    'int_steps': 'expression_id, receiver_id, precedence',
    'int_step_names': 'name_key',
    'int_narrowings': 'expression_id',
    'int_type_tags': 'type_id, tag_key',
    'int_member_results': 'result_id',
    'int_call_results': 'result_id',
    'int_part_and_wrap_results': 'result_id',
    'int_results': 'result_id',

    'int_functions': 'function_id',
    'int_signatures': 'entity_id',
    'int_containers_in_scope': 'file_id, container_id',
    'int_extensions_out_of_scope': 'file_id, function_id',
    'int_inferred_round_1': 'result_id',
    'int_inferred_round_2': 'result_id',
    'int_inferred_round_3': 'result_id',
    'int_overloads_round_1': 'call_id',
    'int_overloads_round_2': 'call_id',
    'int_overloads_round_3': 'call_id',
    'int_overloads_round_4': 'call_id',
    'int_values_round_4':
        'expression_id, precedence, owner_id, target_id, position, term, inferred_from_id',

    'int_calls_resolved': 'call_id, owner_id, target_id',
    'int_indirect_targets': 'call_id, target_id, is_call',
    'int_default_build_variants': 'entity_id',
    'int_overrides': 'src_id, dst_id, name',
    'int_unlinked_receivers': 'expression_id',
    'int_reference_edges': 'src_id, dst_id, type',
    'int_resolution_edges': 'src_id, dst_id, type',

    'int_built_in_names': 'family, name',
    'int_files_reflective': 'file_id',
    'int_namespaces_owned': 'namespace_id',
    'int_containers_incomplete': 'container_id',
    'int_modules_importing_extensions': 'file_id',
    'int_paths_failed': 'path_id',

    'int_file_modules': 'file_id',
    'int_file_units': 'file_id',
    'int_specifiers': 'file_id, specifier',
    'int_specifiers_unlinked': 'unlinked_key',
} -%}

{% for model, key in keys.items() -%}
    select '{{ model }}' as model, ({{ key }})::varchar as repeated_key, count(*) as row_count
    from {{ ref(model) }}
    group by {{ key }}
    having count(*) > 1
    {% if not loop.last %}union all{% endif %}
{% endfor %}
