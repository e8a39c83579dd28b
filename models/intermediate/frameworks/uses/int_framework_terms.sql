{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'int_paths_resolved', 'int_values_round_4'],
    'looks_up': ['int_definitions'],
}) }}

with terms as materialized (
    select * from {{ ref('stg_framework_terms') }}
),

paths as (
    select
        path_id,
        min(entity_id) as entity_id,
        min(unlinked_key) as unlinked_key,
        min(absent_name) as absent_name,
        bool_or(outcome = 'ambiguous') as is_ambiguous
    from {{ ref('int_paths_resolved') }}
    where path_id in (select terms.path_id from terms)
    group by path_id
),

expressions as (
    select
        expression_id,
        arg_min(target_id, (position, target_id)) as target_id,
        min({{ without_super('head_id') }}) as type_id
    from {{ ref('int_values_round_4') }}
    where expression_id in (select terms.expression_id from terms)
    group by expression_id
),

linked as materialized (
    select
        terms.* exclude (path_id, expression_id),
        paths.* exclude (path_id, entity_id),
        if(
            terms.kind in ('name', 'member', 'passed'),
            coalesce(expressions.target_id, paths.entity_id),
            null
        ) as target_id,
        expressions.type_id
    from terms
    left join paths on terms.path_id = paths.path_id
    left join expressions on terms.expression_id = expressions.expression_id
),

-- A module or a namespace is one entity with many definitions, perhaps in several repositories.
entities as (
    select
        entity_id,
        list(distinct repo) as repos,
        min(role) as role,
        min(node_id) filter (where definition_id = entity_id) as node_id
    from {{ ref('int_definitions') }}
    where
        not is_library
        and entity_id in (select unnest([target_id, type_id, definition_id]) from linked)
    group by entity_id
)

select
    linked.file_id,
    linked.repo,
    linked.term_id,
    linked.kind,
    linked.text,
    linked.part_ids,
    linked.keys,
    linked.definition_id,
    linked.position,
    targets.entity_id as target_id,
    targets.role,
    targets.node_id,
    types.node_id as type_id,
    -- What a repository declares is no library's, whatever it is called.
    coalesce(list_contains(targets.repos, linked.repo) or linked.is_ambiguous, false) as is_own,
    case
        when linked.kind != 'name' then linked.libraries
        when is_own then []
        -- Another file imports the name from its library, and passes it on.
        when imports.file_id != linked.file_id and len(linked.libraries) = 0
            then [concat_ws('.', imports.specifier, nullif(linked.absent_name, 'default'))]
        else linked.libraries
    end as libraries
from linked
left join entities as targets
    on if(linked.kind = 'value', linked.definition_id, linked.target_id) = targets.entity_id
left join entities as types on linked.type_id = types.entity_id
left join {{ ref('int_specifiers_unlinked') }} as imports
    on linked.unlinked_key = imports.unlinked_key
