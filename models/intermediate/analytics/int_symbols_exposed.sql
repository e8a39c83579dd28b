{{ config(materialized='table', meta={
    'by_key': dict(
        all_by('file_id', ['int_definitions', 'stg_symbols', 'int_holders_exposed', 'int_bases']),
        int_own_members=file_of('entity_id')
    ),
    'looks_up': ['int_entities'],
}) }}

with definitions as (
    select * from {{ ref('int_definitions') }}
    where not is_library
),

symbols as (
    select node_id, short_name, modifiers, attributes from {{ ref('stg_symbols') }}
),

holders as (
    select * from {{ ref('int_holders_exposed') }}
),

-- Methods that stand apart from their type, where that is one of the graph's.
attached as (
    select members.entity_id
    from {{ ref('int_own_members') }} as members
    inner join {{ ref('int_entities') }} as owners on members.owner_id = owners.entity_id
    where not owners.is_library
),

conventions as (
    select family, 'function' as kind, unnest(string_split(entry_functions, ' ')) as pattern
    from {{ ref('language_families') }}
    union all
    select family, 'method' as kind, unnest(string_split(entry_methods, ' ')) as pattern
    from {{ ref('language_families') }}
)

select functions.file_id, functions.node_id
from definitions as functions
inner join symbols on functions.node_id = symbols.node_id
where
    functions.kind in ('function', 'method')
    and (
        len(symbols.attributes) > 0
        or list_has_any(symbols.modifiers, ['default', 'extern', 'override'])
        or functions.parent_id in (select holders.definition_id from holders)
        -- No name leads to it, so it stands where it is used, as a callback does.
        or (
            functions.placement = 'none'
            and functions.entity_id not in (select attached.entity_id from attached)
        )
    )
union
-- A framework finds a type by its mark or its base, or by its name within another, as with `Meta`.
select types.file_id, types.node_id
from definitions as types
inner join symbols on types.node_id = symbols.node_id
where
    types.role = 'type'
    and (
        len(symbols.attributes) > 0
        or list_has_any(symbols.modifiers, ['declare', 'default', 'partial'])
        or types.parent_role not in ('file', 'namespace')
        or types.definition_id in (
            select bases.definition_id from {{ ref('int_bases') }} as bases
            where bases.relation != 'delegates'
        )
    )
union
select functions.file_id, functions.node_id
from definitions as functions
inner join symbols on functions.node_id = symbols.node_id
semi join conventions
    on
        functions.family = conventions.family
        and functions.kind = conventions.kind
        and symbols.short_name glob conventions.pattern
