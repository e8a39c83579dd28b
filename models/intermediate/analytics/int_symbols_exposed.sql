with definitions as (
    select * from {{ ref('int_definitions') }}
    where not is_library
),

symbols as (
    select node_id, short_name, modifiers, attributes from {{ ref('stg_symbols') }}
),

-- A library calls the methods of its subclasses, and of the classes that are marked for it.
handed_over as (
    select entity_id from {{ ref('int_type_traits') }}
    where has_outside_ancestor
    union
    select definitions.entity_id
    from definitions
    inner join symbols on definitions.node_id = symbols.node_id
    where definitions.role = 'type' and len(symbols.attributes) > 0
),

exposed_types as (
    select entity_id from handed_over
    union
    select ancestor_id from {{ ref('int_ancestors') }}
    where type_id in (select handed_over.entity_id from handed_over)
    union
    -- The methods of an object literal or of an anonymous class are written to be passed on.
    select entity_id from definitions
    where role = 'type' and coalesce(kind, 'variable') in ('variable', 'constant', 'property')
),

holders as (
    select definition_id from definitions
    where role = 'type' and entity_id in (select exposed_types.entity_id from exposed_types)
    union all
    -- An impl block answers for its own trait alone.
    select bases.definition_id
    from {{ ref('int_bases') }} as bases
    semi join definitions as blocks
        on bases.definition_id = blocks.definition_id and blocks.role = 'block'
    where bases.base_id not in (select definitions.entity_id from definitions)
),

conventions as (
    select family, 'function' as kind, unnest(string_split(entry_functions, ' ')) as pattern
    from {{ ref('language_families') }}
    union all
    select family, 'method' as kind, unnest(string_split(entry_methods, ' ')) as pattern
    from {{ ref('language_families') }}
)

select functions.node_id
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
            and functions.entity_id not in (
                select members.entity_id from {{ ref('int_own_members') }} as members
                where members.owner_id in (select definitions.entity_id from definitions)
            )
        )
    )
union
select functions.node_id
from definitions as functions
inner join symbols on functions.node_id = symbols.node_id
semi join conventions
    on
        functions.family = conventions.family
        and functions.kind = conventions.kind
        and symbols.short_name glob conventions.pattern
