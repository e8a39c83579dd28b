{{ config(materialized='table', meta={
    'only_with': ['int_members_owed'],
    'key': 'name',
    'by_key': all_by('name', ['int_members_owed', 'int_own_members']),
    'reach': {'stg_signatures': '
        select name from int_own_members semi join changed on entity_id = function_id
    '},
}) }}

with owed as (
    select * from {{ ref('int_members_owed') }}
    where type_id not in (
        select type_id from {{ ref('int_types_open') }}
        where not is_interface
    )
),

lineages as (
    select type_id, type_id as holder_id from owed
    union
    select type_id, ancestor_id as holder_id from {{ ref('int_ancestors') }}
    where type_id in (select owed.type_id from owed)
),

members as (
    select
        lineages.type_id,
        members.name,
        len(signatures.positional) as arity,
        members.entity_id in (select member_id from {{ ref('stg_abstract_members') }})
            as is_abstract
    from lineages
    inner join {{ ref('int_own_members') }} as members on lineages.holder_id = members.owner_id
    left join {{ ref('stg_signatures') }} as signatures
        on members.entity_id = signatures.function_id
    where members.name in (select owed.name from owed)
)

select owed.*
from owed
anti join members
    on
        owed.type_id = members.type_id
        and owed.name = members.name
        and coalesce(owed.arity = members.arity, true)
        -- A struct that embeds an interface has its methods.
        and (owed.is_used_as_interface or not members.is_abstract)
