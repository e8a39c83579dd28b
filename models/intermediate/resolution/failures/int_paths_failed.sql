{{ config(materialized='table', meta={
    'by_key': ['int_paths_resolved', 'stg_code_paths'],
    'reach': {'int_bindings_used': files_of('
        select path_id from int_paths_resolved where absent_name in (select name from changed)
    ')},
    'looks_up': ['int_scope_chains'],
}) }}

with failed as (
    select
        resolved.*,
        written.file_id,
        written.family,
        len(written.names) > 1 as is_dotted,
        -- A dotted name in lower case starts at a package, which needs no import.
        resolved.is_qualifier and resolved.absent_name = lower(resolved.absent_name) as is_package,
        written.spaces = {{ type_space() }} as is_type
    from {{ ref('int_paths_resolved') }} as resolved
    inner join {{ ref('stg_code_paths') }} as written on resolved.path_id = written.path_id
    where resolved.outcome != 'found' or resolved.unlinked_key is not null
),

incomplete as (
    select container_id from {{ ref('int_containers_incomplete') }}
),

incomplete_scopes as (
    select start_id from {{ ref('int_scope_chains') }}
    where container_id in (select incomplete.container_id from incomplete)
),

modules as (
    select entity_id from {{ ref('int_definitions') }}
    where role in ('file', 'module')
),

-- A comment can declare a type, or import one, and the reader does not see every such type.
with_comment_types as (
    select modules.module_id
    from {{ ref('int_file_modules') }} as modules
    inner join {{ ref('language_families') }} as families
        on modules.language = families.comment_types_in
),

-- A name may be there after all, as a value where a type was sought, or the other way round.
in_other_space as (
    select places.path_id
    from (
        select path_id, absent_name, sought_in_id as container_id from failed
        union all
        select failed.path_id, failed.absent_name, closure.included_id
        from failed
        inner join {{ ref('int_star_closure') }} as closure
            on failed.sought_in_id = closure.container_id
        where failed.outcome = 'unknown'
    ) as places
    semi join {{ ref('int_bindings_used') }} as bindings
        on places.container_id = bindings.container_id and places.absent_name = bindings.name
),

explained as (
    select
        failed.path_id,
        failed.file_id,
        failed.entity_id as placeholder_id,
        failed.path_id in (select path_id from {{ ref('int_inclusions') }}) as is_inclusion,
        failed.is_lexical and built_in.name is null and not failed.is_package as is_bare,
        case
            -- The path starts at an import that leads to no module, and its language has said why.
            when specifiers.reason is not null then specifiers.reason
            when built_in.name is not null then failed.outcome
            when failed.path_id in (select in_other_space.path_id from in_other_space)
                then failed.outcome
            -- No scope has the first name. That is an error only if every name in scope is known.
            when failed.is_lexical and failed.is_package then 'external'
            when failed.is_lexical
                then if(
                    families.has_closed_scopes
                    and failed.sought_in_id not in (select start_id from incomplete_scopes),
                    'missing',
                    'external'
                )
            -- A later name is not in the module or the namespace before the dot.
            when
                failed.is_type
                and failed.sought_in_id in (select module_id from with_comment_types)
                then 'unknown'
            when failed.sought_in_id in (select namespace_id from {{ ref('int_namespaces_owned') }})
                then 'missing'
            when
                failed.sought_in_id in (select modules.entity_id from modules)
                and failed.sought_in_id not in (select incomplete.container_id from incomplete)
                then 'missing'
            else failed.outcome
        end as reason,
        case
            when specifiers.reason is not null then specifiers.failed_at
            when built_in.name is null then failed.absent_name
        end as failed_at,
        families.has_contextual_names and not failed.is_dotted and not failed.is_type
            as may_be_contextual
    from failed
    inner join {{ ref('language_families') }} as families on failed.family = families.family
    left join {{ ref('int_specifiers_unlinked') }} as specifiers
        on failed.unlinked_key = specifiers.unlinked_key
    left join {{ ref('int_built_in_names') }} as built_in
        on failed.family = built_in.family and failed.absent_name = built_in.name
),

-- A path with several ends has one reason.
reasons as (
    select * from explained
    qualify row_number() over (
        partition by path_id order by reason desc, failed_at asc, placeholder_id asc, is_bare asc
    ) = 1
)

-- In a file whose base or star import is missing, a bare name may have been meant to come from
-- there. It is then no library's, and counts as broken too.
select
    path_id, file_id, placeholder_id, failed_at, may_be_contextual,
    bool_or(is_inclusion and reasons.reason = 'missing') over (partition by file_id)
        as file_lacks_inclusion,
    reasons.reason = 'missing'
    or (reasons.reason = 'external' and is_bare and file_lacks_inclusion) as is_broken,
    if(is_broken and reasons.reason = 'external', 'unknown', reasons.reason) as reason
from reasons
