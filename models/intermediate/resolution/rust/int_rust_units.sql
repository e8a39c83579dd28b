with recursive files as materialized (
    -- The crates of one package count as one, since its tests share their helpers' files.
    select file_id, root_id, hash(coalesce(project_id::varchar, root_id::varchar)) as unit_key
    from {{ ref('int_rust_module_tree') }}
),

dependencies as materialized (
    select distinct users.unit_key as user_key, libraries.unit_key
    from {{ ref('int_rust_extern_crates') }} as crates
    inner join files as users on crates.root_id = users.file_id
    inner join files as libraries on crates.library_id = libraries.file_id
),

users as (
    select distinct unit_key, unit_key as user_key from files
    union
    select users.unit_key, dependencies.user_key
    from users
    inner join dependencies on users.user_key = dependencies.unit_key
),

viewers as (
    select unit_key, list_sort(list(user_key)) as visible_in from users
    group by unit_key
)

select files.file_id, files.unit_key, viewers.visible_in
from files
inner join viewers on files.unit_key = viewers.unit_key
