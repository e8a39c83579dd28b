-- A crate can implement its trait for another crate's type. Only the crates that depend on the
-- first one can call those methods.
with units as (
    select * from {{ ref('int_file_units') }}
)

select distinct on (members.entity_id) members.entity_id, own.visible_in
from {{ ref('int_members') }} as members
inner join units as own on {{ file_of('members.entity_id') }} = own.file_id
inner join {{ ref('int_entities') }} as functions on members.entity_id = functions.entity_id
left join units as owners on {{ file_of('members.owner_id') }} = owners.file_id
where functions.is_virtual and own.unit_key is distinct from owners.unit_key
