{{ config(materialized='table') }}

with own_members as (
    select * from {{ ref('int_own_members') }}
    where hash(name) in (select name_key from {{ ref('int_steps') }})
),

ancestors as (
    select * from {{ ref('int_ancestors') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

named_types as (
    select distinct starts.family, paths.entity_id
    from {{ ref('stg_code_types') }} as parts
    inner join {{ ref('int_paths_resolved') }} as paths on parts.path_id = paths.path_id
    inner join {{ ref('int_path_starts') }} as starts on parts.path_id = starts.path_id
),

ordinary as (
    select providers.*, own_members.* exclude (owner_id)
    from {{ ref('int_member_providers') }} as providers
    inner join own_members on providers.provider_id = own_members.owner_id
),

-- What extends Object extends every type, though few name Object as a base.
universal as (
    select
        types.entity_id as owner_id,
        1000 as position,
        {{ empty_term() }} as arguments,
        own_members.* exclude (owner_id)
    from own_members
    inner join entities on own_members.entity_id = entities.entity_id
    inner join named_types as types on entities.family = types.family
    where
        own_members.is_extension
        and own_members.owner_id = {{ library_key('entities.family', "'Object'") }}
),

-- `super` sees what comes after its class among the ancestors of `self`.
through_super as (
    select
        supers.owner_id,
        ancestors.ancestor_id as provider_id,
        ancestors.position,
        list_append(ancestors.arguments, {{ term_part("'s'", 'supers.self_id', "'s'") }})
            as arguments,
        own_members.* exclude (owner_id)
    from {{ ref('int_super_names') }} as supers
    left join ancestors as own
        on supers.self_id = own.type_id and supers.class_id = own.ancestor_id
    inner join ancestors on supers.self_id = ancestors.type_id
    inner join own_members
        on ancestors.ancestor_id = own_members.owner_id and supers.name = own_members.name
    where coalesce(own.position, 0) < ancestors.position
),

-- A framework can give a type members that none of its ancestors declares.
given as (
    select
        given_members.*,
        {{ empty_term() }} as arguments,
        entities.spaces,
        0 as preference,
        false as is_extension,
        false as is_overloadable,
        false as is_only_assigned
    from {{ ref('int_given_members') }} as given_members
    inner join entities on given_members.entity_id = entities.entity_id
    where hash(given_members.name) in (select name_key from {{ ref('int_steps') }})
),

framework_stubs as (
    select distinct given.ancestor_id
    from {{ ref('int_given_ancestors') }} as given
    inner join entities on given.ancestor_id = entities.entity_id
    where entities.is_library
),

members as (
    select
        *,
        -- An overload hides no other. A framework's stub gives a method's type even where its
        -- untyped source is indexed too.
        is_overloadable or coalesce(provider_id in (select * from framework_stubs), false)
            as is_never_hidden
    from (
        select * from ordinary
        union all by name
        select * from given
        union all by name
        select * from universal
        union all by name
        select * from through_super
    )
)

select
    owner_id,
    hash(name) as name_key,
    entity_id,
    position,
    is_extension,
    spaces,
    arguments,
    -- Most types that inherit a member see it alike, and share one result.
    hash(entity_id, is_extension, arguments) as result_id
from members
qualify
    case
        when is_never_hidden then true
        -- Every class may assign an attribute, and its type is all of those, unless one is declared.
        when is_only_assigned then bool_or(is_typed_value) over (partition by owner_id, name, spaces) is not true
        else rank() over (
            partition by owner_id, name, spaces
            order by is_never_hidden or is_only_assigned, is_extension, position, preference
        ) = 1
    end
